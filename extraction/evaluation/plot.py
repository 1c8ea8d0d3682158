"""Lee et al.'s Figure 2: the scores as relations with few instances are left out."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure

from extraction.evaluation.scores import LEVELS, MINIMUMS, Scores

FORMATS = (".png", ".svg", ".pdf")
_TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
# By level, minimum and measure.
Published = Mapping[tuple[str, int, str], float]


def plot_by_minimum(
    path: Path, systems: Mapping[str, Scores], published: Mapping[str, Published] | None = None
) -> None:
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
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    figure.savefig(path, dpi=110)
