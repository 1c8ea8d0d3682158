"""The plots of both papers."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from extraction.evaluation.scores import LEVELS, MINIMUMS, Score, Scores

FORMATS = (".png", ".svg", ".pdf")
_TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
# By level, minimum and measure.
Published = Mapping[tuple[str, int, str], float]
Curves = Mapping[str, Mapping[Any, Score]]  # by name, and by place on the horizontal axis


def plot_by_minimum(
    path: Path, systems: Mapping[str, Scores], published: Mapping[str, Published] | None = None
) -> None:
    """Lee et al.'s Figure 2: the scores as relations with few instances are left out."""
    figure = Figure(figsize=(10, 6), layout="constrained")
    grid = figure.subplots(len(LEVELS), len(_TITLES), sharex=True, sharey=True, squeeze=False)
    for level, row in zip(LEVELS, grid, strict=True):
        for (measure, title), axes in zip(_TITLES.items(), row, strict=True):
            for (name, scores), marker in zip(systems.items(), cycle("os^Dv")):
                values = [scores[level, minimum].measure(measure) for minimum in MINIMUMS]
                (line,) = axes.plot(MINIMUMS, values, marker=marker, label=name, clip_on=False)
                if published:
                    values = [published[name][level, minimum, measure] for minimum in MINIMUMS]
                    axes.plot(
                        MINIMUMS,
                        values,
                        ":",
                        marker=marker,
                        color=line.get_color(),
                        fillstyle="none",
                        label=f"{name}, published",
                        clip_on=False,
                    )
            axes.set(title=f"{title} per {level}", xticks=MINIMUMS, ylim=(0, 1))
            axes.grid(alpha=0.3)
    figure.supxlabel("Minimum number of instances per relation", size="medium")
    _save(figure, path)


def plot_curves(
    path: Path,
    label: str,
    curves: Curves,
    published: Mapping[str, tuple[int, Mapping[str, float]]] | None = None,
) -> None:
    """A published curve has one point: its place, and its figures by measure."""
    figure, panels = _f1_and_auc()
    for measure, axes in panels.items():
        for (name, curve), marker in zip(curves.items(), cycle("os^DvP")):
            values = [score.measure(measure) for score in curve.values()]
            (line,) = axes.plot(list(curve), values, marker=marker, label=name)
            if published:
                place, figures = published[name]
                axes.plot(place, figures[measure], marker, color=line.get_color(), fillstyle="none")
        axes.set(xscale="log")
    if published:
        panels["f1"].plot([], [], "ko", fillstyle="none", label="published")
    figure.supxlabel(label, size="medium")
    _save(figure, path)


def plot_bars(
    path: Path, bars: Curves, published: Mapping[str, Mapping[str, Mapping[str, float]]]
) -> None:
    figure, panels = _f1_and_auc()
    for measure, axes in panels.items():
        heights = {
            name: {kind: score.measure(measure) or 0 for kind, score in scores.items()}
            for name, scores in bars.items()
        }
        for name, figures in published.items():
            heights[name] = {kind: one[measure] for kind, one in figures.items()}
        width = 0.8 / len(heights)
        for number, (name, values) in enumerate(heights.items()):
            places = [at - 0.4 + (number + 0.5) * width for at in range(len(values))]
            drawn = axes.bar(places, values.values(), width, label=name, fill=name in bars)
            axes.bar_label(drawn, fmt="%.2f", size="small")
        axes.set(xticks=range(len(values)), xticklabels=list(values), ylim=(0, 1))
    _save(figure, path)


def _f1_and_auc() -> tuple[Figure, dict[str, Any]]:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    panels = dict(zip(("f1", "auc"), figure.subplots(1, 2), strict=True))
    for measure, axes in panels.items():
        axes.set(title=measure.upper(), axisbelow=True)
        axes.grid(alpha=0.3)
    return figure, panels


def _save(figure: Figure, path: Path) -> None:
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=7)
    figure.savefig(path, dpi=110)
