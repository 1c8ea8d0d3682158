"""Logistic regression that departs from a prior guess only as far as the labels demand."""

from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray


def corrections(table: Any, labels: NDArray[np.bool_], guess: Any, stiffness: Any) -> NDArray[Any]:
    """The weights to add to the log-odds `guess`. scikit-learn takes no such offset."""
    from scipy.optimize import minimize  # slow to load, and scoring needs none of it
    from scipy.special import expit

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        odds = guess + table @ weights
        value = (np.logaddexp(0, odds) - labels * odds).sum() + (stiffness * weights**2).sum() / 2
        return value, table.T @ (expit(odds) - labels) + stiffness * weights

    return np.asarray(minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x)


def log_odds(score: float) -> float:
    score = min(max(score, 0.005), 0.995)
    return float(np.log(score / (1 - score)))


def probability(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50)))
