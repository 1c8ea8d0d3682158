"""The small logistic models of this package, as the weights of named features."""

import json
from collections.abc import Mapping
from functools import cache
from math import tanh

from extraction.bundled import BUNDLED

PAIRS, PROMISE = "in_paper.json", "promise.json"


@cache
def bundled_weights(file: str) -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads((BUNDLED / file).read_text(encoding="utf-8"))
    return weights


def log_odds(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def chance(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return (1 + tanh(log_odds(weights, features) / 2)) / 2  # which cannot overflow
