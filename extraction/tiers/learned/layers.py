"""The parts that the networks are built from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from extraction.tiers.learned.vocabulary import ENDINGS, SHAPES, UNKNOWN

VECTOR_SCALE = 24  # word vectors are stored as bytes
COMMON_WORDS = 3000  # which get a vector of their own on top
_ROUND_WORDS = 4  # oneDNN compiles code for each shape that it meets


class Words(nn.Module):
    """Each word on its own, and each name by the words that it is made of."""

    def __init__(self, vectors: Tensor, width: int) -> None:
        super().__init__()
        self.vectors = vectors  # all networks share them, so they are no part of its state
        self.word, self.name = (nn.Linear(vectors.shape[1], width, bias=False) for _ in range(2))
        self.tables = Tables((COMMON_WORDS + 1, SHAPES, ENDINGS), width, 0.1)

    def forward(self, codes: Tensor) -> Tensor:
        rows, shapes, endings = codes[..., :3].unbind(2)
        in_name = codes[..., 3:]
        known = (in_name != UNKNOWN).sum(-1, keepdim=True).clamp(min=1)
        name = self.name((self.vectors[in_name] / VECTOR_SCALE).sum(-2) / known)
        own = self.tables([rows.clamp(max=COMMON_WORDS), shapes, endings])
        words: Tensor = self.word(self.vectors[rows] / VECTOR_SCALE) + name + own
        return words


class Tables(nn.Module):
    """The sum of a learnt vector for each of several codes."""

    def __init__(self, sizes: Sequence[int], width: int, spread: float) -> None:
        super().__init__()
        self.tables = nn.ModuleList(
            nn.Embedding(size, width, _weight=spread * torch.randn(size, width)) for size in sizes
        )

    def forward(self, columns: Sequence[Tensor]) -> Tensor:
        first, *rest = (table(column) for table, column in zip(self.tables, columns, strict=True))
        total: Tensor = sum(rest, first)
        return total


class Mirror:
    """Reverses padded sentences, and leaves the padding at their ends."""

    def __init__(self, lengths: Tensor, width: int) -> None:
        places = (lengths[:, None] - 1 - torch.arange(width)) % width
        self._rows = (places + width * torch.arange(len(lengths))[:, None]).flatten()

    def __call__(self, states: Tensor) -> Tensor:
        return states.flatten(0, 1).index_select(0, self._rows).view_as(states)


class TwoWay(nn.Module):
    """On padded input, two one-way LSTMs are quicker than a two-way one."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.leftward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        mirror = Mirror(lengths, words.shape[1])
        return torch.cat([self.rightward(words)[0], mirror(self.leftward(mirror(words))[0])], 2)


def stacked(sentences: Sequence[NDArray[Any]]) -> Tensor:
    """Padded with zeros."""
    longest = max(map(len, sentences))
    shape = len(sentences), longest + -longest % _ROUND_WORDS, sentences[0].shape[1]
    table = np.zeros(shape, np.int64)
    for row, one in zip(table, sentences, strict=True):
        row[: len(one)] = one
    return torch.from_numpy(table)


def normed(states: Tensor) -> Tensor:
    return layer_norm(states, states.shape[-1:])


def dropped(states: Tensor, rate: float) -> Tensor:
    """Dropout with one mask for all the words of a sentence: random numbers are slow to draw."""
    if not rate:
        return states
    shape = len(states), *[1] * (states.ndim - 2), states.shape[-1]
    return states * ((torch.rand(shape) > rate) / (1 - rate)).to(states.dtype)


def in_bfloat16(is_training: bool) -> torch.autocast:
    """Only for training, and only where the processor has instructions for it."""
    return torch.autocast("cpu", enabled=is_training and torch.cpu._is_avx512_bf16_supported())
