"""Scores pairs. The reader sees all; only those that it leaves open are parsed for the trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from extraction.syntax.parser import Parser
from extraction.tiers import Judgement, Pair
from extraction.tiers.fcg.described import Floats
from extraction.tiers.learned.features import Company, Signs
from extraction.tiers.learned.forest import Forest
from extraction.tiers.learned.word_network import UNREAD, Reader, Readings

# Below these log-odds from the reader, the trees would hardly ever accept a pair.
_CLOSED = -2.5
_WORTH_PARSING = -1.5  # for the best pair of a clause


class Linear(NamedTuple):
    weights: dict[str, float]
    bias: float

    def of(self, signs: Signs) -> float:
        return self.bias + sum(map(self.weights.get, signs.named, repeat(0.0)))


class Thresholds(NamedTuple):
    strict: float
    balanced: float


class Scored(NamedTuple):
    scores: Floats  # probabilities
    signs: dict[int, Signs]  # of the open pairs, by their row


@dataclass
class StackModel:
    reader: Reader
    parse: Linear
    forest: Forest
    thresholds: Thresholds
    documents: list[str] = field(default_factory=list)  # that a shipped model was trained on

    def scored(self, pairs: Sequence[Pair], earlier: Sequence[Judgement], parser: Parser) -> Scored:
        """`pairs` are all those of some abstracts, and `earlier` is what the rules said of them."""
        read = self.reader.scores(Readings(pairs))
        rows = _in_promising_clauses(open_rows(read, earlier), pairs, read, earlier)
        parser.add_graphs(pairs[row].places[0].clause for row in rows)
        signs = {row: Signs(pairs[row]) for row in rows}
        scores = closed_scores(read, earlier)
        if rows:
            parsed = np.array([self.parse.of(one) for one in signs.values()])
            table = table_of(signs, Company(pairs, earlier, read), read, parsed)
            scores[rows] = self.forest.probabilities(table)
        return Scored(scores, signs)


def open_rows(read: Floats, earlier: Sequence[Judgement]) -> list[int]:
    is_found = np.array([one.finding is not None for one in earlier], bool)
    return np.flatnonzero((read > _CLOSED) | (is_found & (read != UNREAD))).tolist()


def _in_promising_clauses(
    rows: list[int], pairs: Sequence[Pair], read: Floats, earlier: Sequence[Judgement]
) -> list[int]:
    """Parsing costs far more than scoring, so a clause needs more than an open pair."""
    clauses = {row: pairs[row].places[0].clause for row in rows}
    promising = {clauses[row] for row in rows if read[row] > _WORTH_PARSING or earlier[row].finding}
    return [row for row in rows if clauses[row] in promising]


def closed_scores(read: Floats, earlier: Sequence[Judgement]) -> Floats:
    """A match of rule 7 lies within one name, where the reader has nothing to read."""
    return np.asarray(np.maximum(expit(read) / 2, [one.score for one in earlier]))


def table_of(signs: dict[int, Signs], company: Company, read: Floats, parsed: Floats) -> Floats:
    return np.array(
        [
            [score, score + read[row], *one.numbers(), *company.numbers(row)]
            for (row, one), score in zip(signs.items(), parsed, strict=True)
        ],
        np.float32,
    )
