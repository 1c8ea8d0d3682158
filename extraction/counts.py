"""Additive counts, and the figures that follow from them."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass
from math import sqrt

_Z = 1.959964  # for 95% intervals


@dataclass(frozen=True)
class Counts:
    """A figure is None where nothing was counted. Votes give no `missed`, so no recall."""

    right: int = 0
    wrong: int = 0
    missed: int | None = None

    @classmethod
    def of_sets(cls, pairs: Iterable[tuple[Set[Hashable], Set[Hashable]]]) -> "Counts":
        """From what is true and what was found, for each of several documents."""
        rows = [(len(gold & found), len(found - gold), len(gold - found)) for gold, found in pairs]
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def found(self) -> int:
        return self.right + self.wrong

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None

    @property
    def precision_interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval, which stays sound for few items and near 0 or 1."""
        if not self.found:
            return None
        centre = self.right + _Z**2 / 2
        spread = _Z * sqrt(self.right * self.wrong / self.found + _Z**2 / 4)
        total = self.found + _Z**2
        return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)

    @property
    def recall(self) -> float | None:
        if self.missed is None or not self.right + self.missed:
            return None
        return self.right / (self.right + self.missed)

    @property
    def f1(self) -> float | None:
        if self.missed is None or not self.found + self.missed:
            return None
        return 2 * self.right / (self.found + self.right + self.missed)
