"""Regenerates Tables 2 to 6 and Figure 2 of Lee et al. 2013 beside the published figures."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from extraction.corpora.unified_xml import Instance
from extraction.evaluation.papers.plot import plot_by_minimum
from extraction.evaluation.report import figure, markdown_table
from extraction.evaluation.scores import Scores, score_judgements
from extraction.evaluation.systems import System
from extraction.syntax.parser import Parser

_TITLES = {
    "2": "The rules and the two baselines",
    "3": "The baselines, followed by the rules",
    "4": "The rules as the first tier",
    "5": "The rules, then the SVM with more features",
    "6": "The rules as the second tier",
}
_MEASURES = ("precision", "recall", "f1")
_PREFACE = """# Lee et al. 2013, regenerated

Gold mentions, and {folds} folds by document. Each cell has this run's figure, then the
published one in brackets. `hybrid` and `sst` are approximations, rebuilt from the paper's
description."""

with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as _file:
    _PUBLISHED = list(csv.DictReader(_file, delimiter="\t"))
SYSTEMS = list(dict.fromkeys(row["system"] for row in _PUBLISHED))


def write_lee_2013(
    instances: Sequence[Instance],
    folds: int,
    parser: Parser,
    out: Path,
    report: Callable[[str], None],
) -> Path:
    """Returns the page, which has its plot beside it."""
    measured = {}
    for number, name in enumerate(SYSTEMS, 1):
        report(f"{number} of {len(SYSTEMS)}: {name}")
        judgements = System(name, parser).cross_validated(instances, folds)
        measured[name] = score_judgements(instances, judgements, intervals=False)
    page, plot = out / "lee-2013.md", out / "lee-2013-figure-2.png"
    page.write_text(
        f"{tables(measured, folds)}\n## Figure 2\n\n![Scores by minimum]({plot.name})\n"
    )
    plot_figure_2(plot, measured)
    return page


def tables(measured: Mapping[str, Scores], folds: int) -> str:
    header = ("minimum", "system", "per", "TP", "FP", "precision", "recall", "F1")
    sections = [
        f"## Table {table}. {title}\n\n{markdown_table(header, _rows(table, measured))}"
        for table, title in _TITLES.items()
    ]
    return "\n\n".join([_PREFACE.format(folds=folds), *sections]) + "\n"


def plot_figure_2(path: Path, measured: Mapping[str, Scores]) -> None:
    published: dict[str, dict[tuple[str, int, str], float]] = defaultdict(dict)
    for row in (row for row in _PUBLISHED if row["table"] == "2"):
        level, minimum = row["level"], int(row["minimum"])
        published[row["system"]] |= {(level, minimum, name): float(row[name]) for name in _MEASURES}
    plot_by_minimum(path, {name: measured[name] for name in published}, published)


def _rows(table: str, measured: Mapping[str, Scores]) -> Iterator[list[str]]:
    listed = [row for row in _PUBLISHED if row["table"] == table]
    for row in sorted(listed, key=lambda row: row["level"], reverse=True):
        score = measured[row["system"]][row["level"], int(row["minimum"])]
        ours = {"tp": str(score.counts.right), "fp": str(score.counts.wrong)}
        ours |= {measure: figure(score.measure(measure)) for measure in _MEASURES}
        cells = (f"{value} [{row[column]}]" for column, value in ours.items())
        yield [row["minimum"], row["system"], row["level"], *cells]
