"""Geometry for the chart of precision against the minimum number of instances."""

from collections.abc import Mapping
from typing import NamedTuple

from curation.queries.precision import Precision

_LEFT, _STEP, _TOP, _HEIGHT, _APART = 80, 78, 12, 180, 6


class Point(NamedTuple):
    x: int
    y: int
    low: int  # the ends of its interval
    high: int


class Chart(NamedTuple):
    series: dict[str, list[Point]]
    columns: list[tuple[int, int]]  # each minimum, and its x
    gridlines: list[tuple[float, int]]  # each precision, and its y


def chart_of(by_minimum: Mapping[int, Precision]) -> Chart:
    columns = [(minimum, _LEFT + (minimum - 1) * _STEP) for minimum in by_minimum]
    series = {
        level: [
            Point(x + shift, _y(counts.precision), *map(_y, counts.precision_interval))
            for minimum, x in columns
            if (counts := getattr(by_minimum[minimum], level)).found
        ]
        for level, shift in zip(Precision._fields, (-_APART, _APART), strict=True)
    }
    return Chart(series, columns, [(fifth / 5, _y(fifth / 5)) for fifth in range(6)])


def _y(precision: float) -> int:
    return round(_TOP + (1 - precision) * _HEIGHT)
