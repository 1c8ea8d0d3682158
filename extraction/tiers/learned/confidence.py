"""The weighted vote: how likely a relation is to be true, from all of its sentences."""

import json
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from math import log, log1p
from typing import NamedTuple

import numpy as np

from extraction.bundled import BUNDLED
from extraction.tiers.learned.regression import corrections, log_odds, probability

# The corpora have few relations with several papers or a denial, so fitting starts from these:
# the best sentence counts as it is, other papers much, repeats little, and denials against.
_PRIOR = (0.0, 1.0, 1.5, 0.3, -0.7)
_SUREST = 0.95  # no one sentence is right more often than that, whatever it scores
_STIFFNESS = (0.1, 1, 10, 100, 10)


class Support(NamedTuple):
    """The first four are of the sentences that assert the relation."""

    best: float
    mean: float
    sentences: int
    papers: int
    denying_papers: int

    @classmethod
    def of(
        cls, scores: Sequence[float], papers: Iterable[Hashable], denying: Iterable[Hashable]
    ) -> "Support":
        """`scores` and `papers` are those of the asserting sentences."""
        best, mean = max(scores, default=0), sum(scores) / max(len(scores), 1)
        return cls(best, mean, len(scores), len(set(papers)), len(set(denying)))

    def terms(self) -> tuple[float, ...]:
        papers = max(self.papers, 1)
        return (
            1,
            log_odds(min(self.best, _SUREST)),
            log1p(self.mean * (papers - 1)),
            log(max(self.sentences, 1) / papers),
            log1p(self.denying_papers),
        )

    @property
    def repeats(self) -> int:
        return self.sentences - self.papers

    @property
    def confidence(self) -> float:
        """Never shown as certain."""
        return min(probability(self.log_odds()), 0.99)

    def log_odds(self, weights: Sequence[float] | None = None) -> float:
        terms = zip(weights or _bundled_weights(), self.terms(), strict=True)
        return sum(weight * term for weight, term in terms)


def fit_weights(supports: Sequence[Support], labels: Sequence[bool]) -> list[float]:
    table = np.array([support.terms() for support in supports])
    change = corrections(table, np.array(labels), table @ _PRIOR, np.array(_STIFFNESS))
    weights: list[float] = (_PRIOR + change).round(3).tolist()
    return weights


@cache
def _bundled_weights() -> list[float]:
    weights: list[float] = json.loads((BUNDLED / "confidence.json").read_text())
    return weights
