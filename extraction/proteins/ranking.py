"""The small networks that choose among organisms and among genes, from named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Features = dict[str, float]
Array = NDArray[np.float32]


@dataclass(frozen=True)
class Ranker:
    """A linear model plus one hidden layer, which scores each option on its own."""

    names: Sequence[str]
    hidden: Array  # for each feature, its weight in each unit; the last row is the bias
    output: Array
    direct: Array

    def chances(self, options: Sequence[Features], extra: Sequence[float] | None = None) -> Array:
        """That each option is the right one. `extra` is added to the log-odds."""
        table = as_table(options, self._columns)
        scores = np.maximum(table @ self.hidden[:-1] + self.hidden[-1], 0) @ self.output
        scores += table @ self.direct
        if extra:
            scores += extra
        odds: Array = np.exp(scores - scores.max())
        return odds / np.float32(odds.sum())

    def arrays(self, prefix: str) -> dict[str, NDArray[np.generic]]:
        own = {"hidden": self.hidden, "output": self.output, "direct": self.direct}
        return {f"{prefix} {k}": np.asarray(v) for k, v in {**own, "names": self.names}.items()}

    @classmethod
    def of(cls, arrays: Mapping[str, Array], prefix: str) -> "Ranker":
        weights = (arrays[f"{prefix} {part}"] for part in ("hidden", "output", "direct"))
        return cls(arrays[f"{prefix} names"].tolist(), *weights)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}


def as_table(options: Sequence[Features], columns: Mapping[str, int]) -> Array:
    """Features without a column are dropped."""
    rows = [[0.0] * (len(columns) + 1) for _ in options]
    for row, features in zip(rows, options, strict=True):
        for name, value in features.items():
            if value:
                row[columns.get(name, -1)] = value
    return np.array(rows, np.float32)[:, :-1]
