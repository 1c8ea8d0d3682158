"""What an installation's votes teach, on top of the frozen learned model."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.errors import UserError
from extraction.tiers.learned.calibration import Features, weighted_sum
from extraction.tiers.learned.regression import corrections, log_odds, probability

_HELD_OUT_ONE_IN = 4
_FEWEST_TO_LEARN, _FEWEST_TO_COMPARE = 8, 2  # of each verdict
_STIFFNESS = 10
_ALWAYS = {"always": 3.0}  # large, so that a team's general strictness is learnt first
_SAMPLES, _SHARE_TO_WIN = 200, 0.9


class Example(NamedTuple):
    document: str
    features: Features
    score: float  # of the frozen model
    is_accepted: bool

    @property
    def is_held_out(self) -> bool:
        """For good, so that no model that is compared on a document has ever learnt from it."""
        return zlib.crc32(self.document.encode()) % _HELD_OUT_ONE_IN == 0


class Adjustment(NamedTuple):
    """What each feature of a pair adds to the model's log-odds."""

    weights: dict[str, float] = {}

    def of(self, features: Features, score: float) -> float:
        if not self.weights:
            return score
        return probability(log_odds(score) + weighted_sum(self.weights, {**features, **_ALWAYS}))


class Marks(NamedTuple):
    """On the held-out votes."""

    ordering: float  # AUC: how often an accepted sentence outranks a rejected one
    error: float  # Brier score


class Lesson(NamedTuple):
    adjustment: Adjustment
    learnt_from: int
    compared_on: int
    before: Marks
    after: Marks
    is_better: bool


def learn(examples: Sequence[Example], current: Adjustment) -> Lesson:
    from sklearn.feature_extraction import DictVectorizer  # scoring needs none of it

    train, test = ([one for one in examples if one.is_held_out == held] for held in (False, True))
    if _rarer(train) < _FEWEST_TO_LEARN or _rarer(test) < _FEWEST_TO_COMPARE:
        accepted = sum(one.is_accepted for one in examples)
        raise UserError(
            f"{accepted} accepted and {len(examples) - accepted} rejected sentences are too few. "
            "It takes about 15 of each, from many abstracts."
        )
    names = DictVectorizer()
    table = names.fit_transform([{**one.features, **_ALWAYS} for one in train])
    labels, guess = [one.is_accepted for one in train], [log_odds(one.score) for one in train]
    weights = corrections(table, np.array(labels), np.array(guess), _STIFFNESS).round(4).tolist()
    named = zip(names.feature_names_, weights, strict=True)
    new = Adjustment(dict(named))
    verdicts = np.array([one.is_accepted for one in test])
    both = np.array(
        [[model.of(one.features, one.score) for one in test] for model in (current, new)]
    )
    before, after = (_marks(verdicts, scores) for scores in both)
    return Lesson(new, len(train), len(test), before, after, _is_surely_better(verdicts, both))


def _rarer(examples: Sequence[Example]) -> int:
    accepted = sum(one.is_accepted for one in examples)
    return min(accepted, len(examples) - accepted)


def _is_surely_better(verdicts: NDArray[np.bool_], both: NDArray[np.float64]) -> bool:
    """In most bootstrap samples of the votes. On a few dozen, a worse model often wins by luck."""
    random, wins = np.random.default_rng(0), 0
    groups = np.flatnonzero(verdicts), np.flatnonzero(~verdicts)
    for _ in range(_SAMPLES):
        drawn = np.concatenate([random.choice(group, len(group)) for group in groups])
        before, after = (_marks(verdicts[drawn], scores[drawn]) for scores in both)
        wins += after.error < before.error and after.ordering >= before.ordering
    return wins >= _SHARE_TO_WIN * _SAMPLES


def _marks(verdicts: NDArray[np.bool_], scores: NDArray[np.float64]) -> Marks:
    from sklearn.metrics import brier_score_loss, roc_auc_score

    marks = roc_auc_score, brier_score_loss
    return Marks(*(round(float(mark(verdicts, scores)), 4) for mark in marks))
