"""Reads a sentence once, and then once more for each pair, with its names and path marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm

from extraction.batching import batches_by_length
from extraction.tiers.learned.classes import CLASSES
from extraction.tiers.learned.dropout import dropped
from extraction.tiers.learned.readings import (
    BESIDE_PATH,
    LABELS,
    PROTEINS,
    ROLES,
    STEPS,
    TAGS,
    Reading,
)
from extraction.tiers.learned.transformer import WIDTH, Transformer
from extraction.tiers.learned.vocabulary import ENDINGS, SHAPES, UNKNOWN

VECTOR_SCALE = 24  # word vectors are stored as bytes
STYLES = 12  # the corpora draw their lines in different places, so each is read in its own style
GIST = 128
_COMMON_WORDS = 2000  # which get a vector of their own on top
_INPUT, _CONTEXT, _PAIR = 128, 192, 96
_DROP, _FAR = 0.2, -1e4
_ROUND_WORDS = 4  # oneDNN compiles code for each shape that it meets


class Said(NamedTuple):
    """A row for each pair."""

    classes: Tensor  # the logarithm of the probability of each
    first_acts: Tensor  # log-odds
    triggers: Tensor  # the logarithm of the weight of each position
    gist: Tensor  # the last hidden layer

    def odds_of(self, classes: NDArray[np.bool_]) -> NDArray[np.float32]:
        chances = np.exp(self.classes.numpy()) + np.float32(1e-9)
        odds: NDArray[np.float32] = np.log((chances @ classes) / (chances @ ~classes))
        return odds


class Network(nn.Module):
    """The quick one reads with an LSTM, and the deep one with a transformer."""

    def __init__(self, vectors: Tensor, is_deep: bool) -> None:
        super().__init__()
        self.words = _Words(vectors)
        self.transformer = Transformer() if is_deep else None
        self.extras = nn.Linear(_INPUT, WIDTH) if is_deep else _TwoWay(_INPUT, _CONTEXT)
        self.inward = nn.Linear(_INPUT + (WIDTH if is_deep else _CONTEXT), _CONTEXT)
        self.word, self.head = nn.Linear(_CONTEXT, _PAIR), nn.Linear(_CONTEXT, _PAIR)
        self.marks = nn.ModuleList(_table(size, _PAIR) for size in (ROLES, STEPS, STEPS))
        self.pair = _TwoWay(_PAIR, _PAIR)
        self.attention = nn.Linear(_PAIR, 1)
        self.hidden = nn.Linear(5 * _PAIR + 3 * _CONTEXT, GIST)
        self.styles = _table(STYLES, GIST)
        self.output = nn.Linear(GIST, len(CLASSES) + 1)

    def forward(self, readings: Sequence[Reading], styles: Tensor) -> Said:
        rate = _DROP * self.training
        lengths = torch.tensor([len(one.codes) for one in readings])
        sentence = torch.repeat_interleave(torch.tensor([len(one.ends) for one in readings]))
        codes, syntax = (
            _stacked([r.codes for r in readings]),
            _stacked([r.syntax for r in readings]),
        )
        marks = _stacked([own for one in readings for own in one.marks])
        a, b = torch.from_numpy(np.concatenate([one.ends for one in readings])).long().T
        is_padding = torch.arange(codes.shape[1]) >= lengths[:, None]

        words = dropped(self.words(codes, syntax), rate)
        if self.transformer:
            with torch.autocast("cpu", enabled=self.training and _has_bfloat16()):
                read = self.transformer(codes[..., 0], self.extras(words) / 20, is_padding)
        else:
            read = 2 * self.extras(words, lengths)
        context = _normed(self.inward(torch.cat([words / 2, dropped(read, rate)], 2)))
        context = dropped(context, rate / 2)

        heads = self.head(context).gather(1, syntax[..., 2:3].expand(-1, -1, _PAIR))
        marked = (self.word(context) + heads).index_select(0, sentence)
        for column, table in enumerate(self.marks):
            marked = marked + table(marks[..., column])
        marked = _normed(marked)
        states = self.pair(marked, lengths[sentence])
        is_padding = is_padding[sentence]
        is_beside = (marks[..., 1] <= BESIDE_PATH) & (marks[..., 2] <= BESIDE_PATH)
        is_off_path = is_beside & marks[..., 1:].flatten(1).any(1, keepdim=True) | is_padding
        triggers = self.attention(states)[..., 0].masked_fill(is_padding, _FAR).log_softmax(1)
        features = [
            *(states[torch.arange(len(a)), end] for end in (a, b)),
            *((states + _FAR * out[..., None]).max(1).values for out in (is_padding, is_off_path)),
            (triggers.exp()[:, None] @ (states + marked / 2))[:, 0],
        ]
        first, second = context[sentence, a] / 2, context[sentence, b] / 2
        features = [dropped(2 * torch.cat(features, 1), rate), first, second, first * second]
        gist = gelu(self.hidden(torch.cat(features, 1)) + self.styles(styles[sentence]))
        outputs = self.output(gist)
        return Said(outputs[:, 1:].log_softmax(1), outputs[:, 0], triggers, gist)

    @torch.inference_mode()
    def read(self, readings: Sequence[Reading], style: int = 0) -> list[Said]:
        """What it says of each sentence."""
        said: dict[int, Said] = {}
        for batch in batches_by_length([len(one.codes) for one in readings], 1000):
            # A list of names has hundreds of pairs, and each pair a row for every word.
            for part in _with_few_pairs(batch, readings):
                own = [readings[index] for index in part]
                whole = self(own, torch.full([len(own)], style))
                split = (one.split([len(reading.ends) for reading in own]) for one in whole)
                said.update(zip(part, map(Said, *split), strict=True))
        return [said[index] for index in range(len(readings))]


def _with_few_pairs(batch: list[int], readings: Sequence[Reading]) -> list[list[int]]:
    parts: dict[int, list[int]] = {}
    words = 0
    for index in batch:
        words += readings[index].marks[..., 0].size
        parts.setdefault(words // 20_000, []).append(index)
    return list(parts.values())


class _Words(nn.Module):
    """Each word on its own, and each name by the words that it is made of."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = vectors  # both networks share them, so they are no part of its state
        self.word, self.name = (nn.Linear(vectors.shape[1], _INPUT, bias=False) for _ in range(2))
        sizes = _COMMON_WORDS + 1, SHAPES, ENDINGS, TAGS, LABELS, PROTEINS + 1
        self.tables = nn.ModuleList(_table(size, _INPUT, 0.1) for size in sizes)

    def forward(self, codes: Tensor, syntax: Tensor) -> Tensor:
        rows, shapes, endings = codes[..., :3].unbind(2)
        tags, labels, _, proteins = syntax.unbind(2)
        in_name = codes[..., 3:]
        known = (in_name != UNKNOWN).sum(-1, keepdim=True).clamp(min=1)
        words = self.word(self.vectors[rows] / VECTOR_SCALE)
        words = words + self.name((self.vectors[in_name] / VECTOR_SCALE).sum(-2) / known)
        columns = rows.clamp(max=_COMMON_WORDS), shapes, endings, tags, labels, proteins
        for table, column in zip(self.tables, columns, strict=True):
            words = words + table(column)
        return _normed(words)


class _TwoWay(nn.Module):
    """On padded input, two one-way LSTMs are quicker than a two-way one."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.leftward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        count, width, _ = words.shape
        places = (lengths[:, None] - 1 - torch.arange(width)) % width
        rows = (places + width * torch.arange(count)[:, None]).flatten()

        def mirrored(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, rows).view_as(states)

        return torch.cat([self.rightward(words)[0], mirrored(self.leftward(mirrored(words))[0])], 2)


def _stacked(sentences: Sequence[NDArray[Any]]) -> Tensor:
    """Padded with zeros."""
    longest = max(map(len, sentences))
    shape = len(sentences), longest + -longest % _ROUND_WORDS, sentences[0].shape[1]
    table = np.zeros(shape, np.int64)
    for row, one in zip(table, sentences, strict=True):
        row[: len(one)] = one
    return torch.from_numpy(table)


def _table(rows: int, width: int, spread: float = 0.3) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=spread)
    return table


def _normed(states: Tensor) -> Tensor:
    return layer_norm(states, states.shape[-1:])


def _has_bfloat16() -> bool:
    """Without the processor's own instructions, it is far slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())
