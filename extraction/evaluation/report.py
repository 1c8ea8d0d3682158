"""Scores as Markdown tables and as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from extraction.counts import Counts
from extraction.evaluation.scores import LEVELS, MEASURES, MINIMUMS, Scores

ByFinder = dict[str, dict[str, Counts]]


def score_tables(scores: Scores, by_finder: ByFinder) -> str:
    sections = []
    for level in LEVELS:
        rows = [
            [
                minimum,
                score.positives,
                score.negatives,
                score.counts.right,
                score.counts.wrong,
                *(figure(score.measure(name), score.intervals.get(name)) for name in MEASURES),
            ]
            for minimum in MINIMUMS
            for score in [scores[level, minimum]]
        ]
        header = ("minimum", "positive", "negative", "TP", "FP", "precision", "recall", "F1", "AUC")
        sections.append(f"## Per {level}\n\n{markdown_table(header, rows)}")
    rows = [
        [
            finder,
            level,
            counts.right,
            counts.wrong,
            figure(counts.precision, counts.precision_interval),
            figure(counts.recall),
        ]
        for finder, levels in by_finder.items()
        for level, counts in levels.items()
    ]
    table = markdown_table(("found by", "per", "TP", "FP", "precision", "recall"), rows)
    return "\n\n".join([*sections, f"## Per rule or tier\n\n{table}"])


def scores_as_json(scores: Scores, by_finder: ByFinder) -> dict[str, Any]:
    return {
        **{f"{level}@{minimum}": score.as_json() for (level, minimum), score in scores.items()},
        "found_by": {
            finder: {
                level: {
                    "tp": counts.right,
                    "fp": counts.wrong,
                    "precision": counts.precision,
                    "recall": counts.recall,
                    "intervals": {"precision": counts.precision_interval},
                }
                for level, counts in levels.items()
            }
            for finder, levels in by_finder.items()
        },
    }


def figure(value: float | None, interval: tuple[float, float] | None = None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f} ({interval[0]:.2f}-{interval[1]:.2f})" if interval else f"{value:.3f}"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Padded, so that it reads in a terminal too."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
