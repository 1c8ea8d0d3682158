"""The weighted vote: how likely a relation is to be true, from all of its sentences."""

from collections.abc import Hashable, Iterable, Sequence
from math import log, log1p
from typing import NamedTuple

from extraction.tiers.learned.regression import log_odds, probability

# A sentence's score is calibrated, and knows the rest of its paper, so it counts as it is. Other
# papers count much, repeats little, and denials against.
_WEIGHTS = (1.0, 1.5, 0.1, -0.6)
_MOST_REPEATS = 4  # in a paper; a whole article says its main result forty times
_SUREST = 0.98  # no one sentence is right more often than that, whatever it scores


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
            log_odds(min(self.best, _SUREST)),
            log1p(self.mean * (papers - 1)),
            log(min(max(self.sentences, 1) / papers, _MOST_REPEATS)),
            log1p(self.denying_papers),
        )

    @property
    def repeats(self) -> int:
        return self.sentences - self.papers

    @property
    def confidence(self) -> float:
        """Never shown as certain."""
        return min(probability(self.log_odds()), 0.99)

    def log_odds(self) -> float:
        return sum(weight * term for weight, term in zip(_WEIGHTS, self.terms(), strict=True))
