"""A small BiLSTM that reads a clause once and scores every two proteins in it. Needs no parse."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from extraction.batching import batches_by_length, padded
from extraction.bundled import BUNDLED
from extraction.inference.lstm import both_ways
from extraction.proteins.network import VECTOR_SCALE
from extraction.syntax.clauses import Clause
from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers import Pair
from extraction.tiers.rules.relation_words import word_named

UNREAD = -6.0  # the score of two names in one word, or in different clauses
_HIDDEN, _REACH = 64, 10
_KINDS = 4
_WORD, _PROTEIN, _BINDING, _OTHER_RELATION = range(_KINDS)


class Output(IntEnum):
    """What the pretrained reader says of a pair."""

    ASSERTED_HERE = 0  # by a rule
    ASSERTED_ELSEWHERE = 1  # of the same two proteins
    ANY_RULE = 2  # matches, even with a denial


class Reading(NamedTuple):
    """A clause, and the pairs of its words that are to be scored."""

    words: list[int]  # as `encoded` gives them
    pairs: list[tuple[int, int]]


class Readings:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        places: dict[Clause, dict[tuple[int, int], list[int]]] = {}
        for row, (a, b) in enumerate(pair.places for pair in pairs):
            if a.clause is b.clause and a.word != b.word:
                ends = min(a.word, b.word), max(a.word, b.word)
                places.setdefault(a.clause, {}).setdefault(ends, []).append(row)
        self.clauses = [
            Reading([encoded(word.text) for word in clause.words], list(own))
            for clause, own in places.items()
        ]
        # For each clause and pair of words, the pairs of mentions that they stand for.
        self.rows = [list(own.values()) for own in places.values()]
        self.size = len(pairs)


class Reader(nn.Module):
    def __init__(self, outputs: int = 1) -> None:
        super().__init__()
        size = _word_vectors()[1].shape[1]
        self.kinds = nn.Embedding(_KINDS, size)
        self.rightward = nn.LSTM(size, _HIDDEN, batch_first=True)
        self.leftward = nn.LSTM(size, _HIDDEN, batch_first=True)
        self.word = nn.Linear(2 * _HIDDEN, _HIDDEN)
        self.offsets = nn.Parameter(0.1 * torch.randn(2, 2 * _REACH + 1, _HIDDEN))
        self.hidden = nn.Linear(6 * _HIDDEN, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, outputs)
        self.dropout, self.word_dropout = nn.Dropout(0.3), nn.Dropout1d(0.1)

    def forward(self, clauses: Sequence[Reading]) -> torch.Tensor:
        """One row for each pair of each clause."""
        lengths = torch.tensor([len(clause.words) for clause in clauses])
        codes = torch.from_numpy(padded([clause.words for clause in clauses]))
        context = self.dropout(
            both_ways(self.rightward, self.leftward, self._embed, codes, lengths)
        )
        ends = [(number, *pair) for number, one in enumerate(clauses) for pair in one.pairs]
        clause, a, b = torch.tensor(ends).T
        from_a, from_b = (torch.arange(context.shape[1]) - end[:, None] for end in (a, b))
        words = self.word(context)[clause]
        for table, offsets in zip(self.offsets, (from_a, from_b), strict=True):
            words = words + nn.functional.embedding(offsets.clamp(-_REACH, _REACH) + _REACH, table)
        between = (from_a > 0) & (from_b < 0)
        around = ~between & (torch.arange(context.shape[1]) < lengths[clause, None])
        pooled = ((words * area[..., None]).amax(1).relu() for area in (between, around))
        features = torch.cat([context[clause, a], context[clause, b], *pooled], dim=1)
        scores: torch.Tensor = self.output(self.hidden(features).relu())
        return scores

    @torch.inference_mode()
    def scores(self, readings: Readings, output: int = 0) -> NDArray[np.float64]:
        """Log-odds, for each pair of mentions."""
        scores = np.full(readings.size, UNREAD)
        # The work grows with the pairs as well as the words.
        sizes = [len(one.words) * (1 + len(one.pairs) / 4) for one in readings.clauses]
        for batch in batches_by_length(sizes, 8000):
            found = self.eval()([readings.clauses[index] for index in batch])[:, output].tolist()
            for rows, score in zip(
                (r for i in batch for r in readings.rows[i]), found, strict=True
            ):
                scores[rows] = score
        return scores

    def for_tuning(self) -> "Reader":
        """A copy of the pretrained reader with one output: the mean of the two on assertions."""
        state, reader = self.state_dict(), Reader()
        for key in ("output.weight", "output.bias"):
            state[key] = state[key][: Output.ANY_RULE].mean(0, keepdim=True)
        reader.load_state_dict(state)
        return reader

    def loss(self, clauses: Sequence[Reading], labels: Sequence[Sequence[float]]) -> torch.Tensor:
        """`labels` has a row for each pair, in which NaN stands for an unknown."""
        wanted = torch.tensor(labels, dtype=torch.float32)
        # A list of ten proteins gives 45 pairs, but not 45 times the evidence.
        weights = torch.tensor([[len(one.pairs) ** -0.5] for one in clauses for _ in one.pairs])
        return nn.functional.binary_cross_entropy_with_logits(
            self(clauses), wanted.nan_to_num(), weights * ~wanted.isnan() / weights.mean()
        )

    def _embed(self, words: torch.Tensor) -> torch.Tensor:
        vectors = self.word_dropout(_word_vectors()[1][words // _KINDS] / VECTOR_SCALE)
        inputs: torch.Tensor = self.dropout(vectors + self.kinds(words % _KINDS))
        return inputs


@cache
def pretrained_reader() -> Reader:
    reader = Reader(len(Output))
    reader.load_state_dict(torch.load(BUNDLED / "reader.pt", weights_only=True))
    return reader


@lru_cache(maxsize=100_000)
def encoded(word: str) -> int:
    """The row of the word's vector and its kind, as one number."""
    if word == PLACEHOLDER:
        return _PROTEIN
    relation = word_named(word.lower())
    kind = _WORD if not relation else _BINDING if relation.type == "binding" else _OTHER_RELATION
    return _word_vectors()[0].get(word.lower(), 0) * _KINDS + kind


@cache
def _word_vectors() -> tuple[dict[str, int], torch.Tensor]:
    """Those of the protein tagger."""
    saved = torch.load(BUNDLED / "proteins.pt", weights_only=True)
    rows = {word: row for row, word in enumerate(saved["vocabulary"].split("\n"), 1)}
    return rows, saved["weights"]["vectors"]
