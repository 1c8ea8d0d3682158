"""Puts a page's lines in reading order, whatever the order in which they were drawn."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from extraction.readers.pdf.pages import Line

_MOST_GUTTERS_TRIED, _DEEPEST = 8, 6
_DEEPEST_INDENT = 25  # points


def in_reading_order(lines: list[Line], depth: int = 0) -> Iterator[Line]:
    """Left of the clearest gutter and then right of it, between the lines that cross it."""
    lines = sorted(lines, key=lambda line: line.baseline)
    if depth == _DEEPEST or (gutter := _gutter(lines)) is None:
        yield from _row_by_row(lines)
        return
    crosses = _level_with([line for line in lines if line.left < gutter < line.right], 0.5)
    for is_across, band in groupby(lines, crosses):
        for part in _sides(list(band), gutter) if not is_across else [list(band)]:
            yield from in_reading_order(part, depth + 1)


def _sides(lines: list[Line], gutter: float) -> list[list[Line]]:
    return [[line for line in lines if (line.left >= gutter) == side] for side in (False, True)]


def _gutter(lines: list[Line]) -> float | None:
    """Where the most lines start that have another line to their left."""
    long = [line for line in lines if len(line.text) > 15]
    edges = Counter(round(line.left) - 2 for line in long).most_common(_MOST_GUTTERS_TRIED)

    def pairs(edge: int) -> int:
        has_neighbour = _level_with(
            [one for one in lines if one.right <= edge and one.text[4:]], 1.5
        )
        return sum(has_neighbour(one) for one in long if edge <= one.left < edge + _DEEPEST_INDENT)

    count, edge = max(((pairs(edge), -edge) for edge, _ in edges), default=(0, 0))
    return -edge if count > 1 else None


def _level_with(lines: list[Line], sizes: float) -> Callable[[Line], bool]:
    """`lines` are sorted from the top. `sizes` is how much higher or lower one may stand."""
    baselines = [line.baseline for line in lines]

    def is_level(line: Line) -> bool:
        reach = sizes * line.size
        nearest = bisect_left(baselines, line.baseline - reach)
        return nearest < len(baselines) and baselines[nearest] <= line.baseline + reach

    return is_level


def _row_by_row(lines: list[Line]) -> Iterator[Line]:
    """Pieces of one line may differ a little in height."""
    rows: list[tuple[float, Line]] = []
    for line in lines:
        is_level = rows and line.baseline - rows[-1][0] < 0.3 * line.size
        rows.append((rows[-1][0] if is_level else line.baseline, line))
    return (line for _, line in sorted(rows, key=lambda row: (row[0], row[1].left)))
