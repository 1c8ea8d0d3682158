"""From the networks' log-odds, the rules and the rest of the abstract to the chance of a pair."""

from collections.abc import Mapping
from typing import NamedTuple

from extraction.tiers.learned.regression import probability

Features = Mapping[str, float]


class Calibration(NamedTuple):
    """A logistic regression, and the scores that a pair must pass."""

    weights: Features = {"odds": 1.0}
    strict: float = 0.9
    balanced: float = 0.5
    # A rule's match can be read and checked at a glance, so less keeps it out of Likely.
    doubtful: float = 0.7

    def log_odds(self, features: Features) -> float:
        return weighted_sum(self.weights, features)

    def score(self, features: Features) -> float:
        return probability(self.log_odds(features))


def weighted_sum(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())
