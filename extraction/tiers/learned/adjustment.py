"""What an installation's votes teach, on top of the frozen learned model."""

import zlib
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.errors import UserError
from extraction.tiers.learned.calibration import Features, weighted_sum
from extraction.tiers.learned.regression import corrections, log_odds, probability

_FOLDS, _FEWEST = 5, 15  # of each verdict
_STIFFNESS = 10
_ALWAYS = {"always": 3.0}  # large, so that a team's general strictness is learnt first
_SAMPLES, _SHARE_TO_WIN = 200, 0.9
_TOLERATED_DISORDER = 0.02  # of the AUC


class Example(NamedTuple):
    document: str
    features: Features
    score: float  # of the frozen model
    is_accepted: bool


class Adjustment(NamedTuple):
    """What each feature of a pair adds to the model's log-odds."""

    weights: dict[str, float] = {}

    def of(self, features: Features, score: float) -> float:
        if not self.weights:
            return score
        return probability(log_odds(score) + weighted_sum(self.weights, {**features, **_ALWAYS}))


class Marks(NamedTuple):
    """On each vote, by a model that learnt from other papers."""

    ordering: float  # AUC: how often an accepted sentence outranks a rejected one
    error: float  # Brier score


class Lesson(NamedTuple):
    adjustment: Adjustment
    learnt_from: int
    before: Marks
    after: Marks
    is_better: bool


def learn(examples: Sequence[Example], current: Adjustment) -> Lesson:
    """`current` may have learnt from some of these votes, which can only count in its favour."""
    verdicts = np.array([one.is_accepted for one in examples], bool)
    folds = np.array([zlib.crc32(one.document.encode()) % _FOLDS for one in examples])
    accepted, rejected = int(verdicts.sum()), int((~verdicts).sum())
    if min(accepted, rejected) < _FEWEST or len(set(folds)) < _FOLDS:
        raise UserError(
            f"{accepted} accepted and {rejected} rejected sentences are too few. "
            f"It takes {_FEWEST} of each, from many abstracts."
        )
    without = [_fitted([*compress(examples, folds != fold)]) for fold in range(_FOLDS)]
    old, new = np.array(
        [
            [model.of(one.features, one.score) for model in (current, without[fold])]
            for one, fold in zip(examples, folds, strict=True)
        ]
    ).T
    before, after = _marks(verdicts, old), _marks(verdicts, new)
    is_in_order = after.ordering >= before.ordering - _TOLERATED_DISORDER
    is_better = is_in_order and _is_surely_positive((old - verdicts) ** 2 - (new - verdicts) ** 2)
    return Lesson(_fitted(examples), len(examples), before, after, is_better)


def _fitted(examples: Sequence[Example]) -> Adjustment:
    from sklearn.feature_extraction import DictVectorizer  # scoring needs none of it

    names = DictVectorizer()
    table = names.fit_transform([{**one.features, **_ALWAYS} for one in examples])
    labels, guess = np.array([(one.is_accepted, log_odds(one.score)) for one in examples]).T
    weights = corrections(table, labels, guess, _STIFFNESS).round(4).tolist()
    return Adjustment(dict(zip(names.feature_names_, weights, strict=True)))


def _is_surely_positive(gains: NDArray[np.float64]) -> bool:
    """In most bootstrap samples of the votes. On a few dozen, a worse model often wins by luck."""
    drawn = np.random.default_rng(0).choice(gains, (_SAMPLES, len(gains)))
    return bool((drawn.mean(1) > 0).mean() >= _SHARE_TO_WIN)


def _marks(verdicts: NDArray[np.bool_], scores: NDArray[np.float64]) -> Marks:
    from sklearn.metrics import brier_score_loss, roc_auc_score

    marks = roc_auc_score, brier_score_loss
    return Marks(*(round(float(mark(verdicts, scores)), 4) for mark in marks))
