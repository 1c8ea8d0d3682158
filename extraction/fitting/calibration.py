"""Fits the learned model's scores and thresholds, on pairs that its networks have not seen."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from extraction.tiers.learned.calibration import Features
from extraction.tiers.learned.regression import corrections

_LEVELS = np.arange(10, 100) / 100
_STIFFNESS = 3
Scored = Sequence[tuple[float, bool]]  # each thing's score, and whether it is true


def fitted_weights(features: Sequence[Features], labels: Sequence[bool]) -> Features:
    """With few labels, they stay near the networks' own log-odds."""
    names = DictVectorizer(sparse=False)
    table = names.fit_transform(features)
    prior = np.array([name == "odds" for name in names.feature_names_], float)
    weights = prior + corrections(table, np.array(labels), table @ prior, _STIFFNESS)
    return dict(zip(names.feature_names_, weights.round(3).tolist(), strict=True))


def threshold_for_f1(scored: Scored, positives: int) -> float:
    """One level is noisy, so each is judged with its neighbours."""
    scores, labels = np.array(scored).reshape(-1, 2).T
    is_found = scores > _LEVELS[:, None]
    f1 = np.pad(2 * (is_found @ labels) / (is_found.sum(1) + positives), 7, "edge")
    return float(_LEVELS[np.convolve(f1, np.ones(15), "valid").argmax()])


def threshold_for_precision(scored: Scored, kept: Scored, precision: float) -> float:
    """The lowest that reaches it, together with what is `kept` at any threshold.

    The labels alone are noisy, so the scores count for half.
    """
    scores, labels = np.array([*scored, *kept]).reshape(-1, 2).T
    is_found = (scores > _LEVELS[:, None]) | (np.arange(len(scores)) >= len(scored))
    reached = is_found @ (labels + scores) / 2 / is_found.sum(1).clip(1)
    return float(_LEVELS[(reached >= min(precision, reached.max())).argmax()])
