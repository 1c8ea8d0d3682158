"""Reads a sentence once, and then once more for each pair, with its names and path marked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import gelu

from extraction.batching import batches_by_length
from extraction.tiers.learned.classes import CLASSES
from extraction.tiers.learned.encoder import STATES, Encoder
from extraction.tiers.learned.layers import (
    Tables,
    TwoWay,
    Words,
    dropped,
    in_bfloat16,
    normed,
    stacked,
)
from extraction.tiers.learned.readings import (
    BESIDE_PATH,
    LABELS,
    PROTEINS,
    ROLES,
    STEPS,
    TAGS,
    Reading,
)

_STYLES = 8  # the corpora draw their lines in different places, so each is read in its own style
_GIST = 128
_DROP, _FAR = 0.2, -1e4


class Said(NamedTuple):
    """A row for each pair."""

    classes: Tensor  # the logarithm of the probability of each
    first_acts: Tensor  # log-odds
    triggers: Tensor  # the logarithm of the weight of each position

    def odds_of(self, classes: NDArray[np.bool_]) -> NDArray[np.float32]:
        chances = np.exp(self.classes.numpy()) + np.float32(1e-9)
        odds: NDArray[np.float32] = np.log((chances @ classes) / (chances @ ~classes))
        return odds


class Network(nn.Module):
    """The deep one is wider than the quick one, and starts from what the encoder has read."""

    def __init__(self, vectors: Tensor, is_deep: bool) -> None:
        super().__init__()
        inputs, context, pair = (192, 256, 128) if is_deep else (128, 192, 96)
        self.words = Words(vectors, inputs)
        self.syntax = Tables((TAGS, LABELS, PROTEINS + 1), inputs, 0.15)
        self.encoder = Encoder(vectors) if is_deep else None
        self.encoded = nn.Linear(2 * STATES, inputs) if is_deep else None
        self.sentence = TwoWay(inputs, context)
        self.inward = nn.Linear(inputs + context, context)
        self.word, self.head = nn.Linear(context, pair), nn.Linear(context, pair)
        self.marks = Tables((ROLES, STEPS, STEPS), pair, 0.3)
        self.pair = TwoWay(pair, pair)
        self.attention = nn.Linear(pair, 1)
        self.hidden = nn.Linear(5 * pair + 3 * context, _GIST)
        self.styles = Tables([_STYLES], _GIST, 0.3)
        self.output = nn.Linear(_GIST, len(CLASSES) + 1)

    def forward(self, readings: Sequence[Reading], styles: Tensor) -> Said:
        rate = _DROP * self.training
        lengths = torch.tensor([len(one.codes) for one in readings])
        sentence = torch.repeat_interleave(torch.tensor([len(one.ends) for one in readings]))
        codes, syntax = stacked([r.codes for r in readings]), stacked([r.syntax for r in readings])
        marks = stacked([own for one in readings for own in one.marks])
        a, b = torch.from_numpy(np.concatenate([one.ends for one in readings])).long().T
        tags, labels, heads, proteins = syntax.unbind(2)

        words = self.words(codes) + self.syntax([tags, labels, proteins])
        with in_bfloat16(self.training):
            if self.encoder and self.encoded:
                states = torch.cat(self.encoder(codes, lengths), 2)
                words = words + self.encoded(dropped(states, rate))
            words = dropped(normed(words), rate)
            read = dropped(self.sentence(words, lengths), rate)
            context = self.inward(torch.cat([words / 2, 2 * read], 2))
        context = dropped(normed(context.float()), rate / 2)

        above = self.head(context)[torch.arange(len(codes))[:, None], heads]
        marked = (self.word(context) + above).index_select(0, sentence)
        marked = normed(marked + self.marks(marks.unbind(2)))
        states = self.pair(marked, lengths[sentence])
        is_padding = torch.arange(codes.shape[1]) >= lengths[sentence, None]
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
        gist = gelu(self.hidden(torch.cat(features, 1)) + self.styles([styles[sentence]]))
        outputs = self.output(gist)
        return Said(outputs[:, 1:].log_softmax(1), outputs[:, 0], triggers)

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
        parts.setdefault(words // 6000, []).append(index)
    return list(parts.values())
