"""Regenerates Tables 2 to 4 and Figures 2 to 5 of Li et al. 2010 beside the published figures."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from extraction.evaluation.papers.li_2010_published import (
    KINDS,
    PAPERS_EXAMPLES,
    TABLE_2,
    TABLE_3,
    TABLE_4,
    Published,
    fcd_alone,
)
from extraction.evaluation.papers.li_2010_runs import Runs
from extraction.evaluation.papers.plot import Curves, plot_bars, plot_curves
from extraction.evaluation.report import figure, markdown_table
from extraction.evaluation.scores import MEASURES, Score
from extraction.tiers.fcg.couplings import CDF_COUNT
from extraction.tiers.fcg.ngrams import LEXICAL_SETS
from extraction.tiers.fcg.word_model import DESIGNS, Design

_LINEAR = {f"{kind}-EDF, linear": fcd_alone(kind, is_linear=True) for kind in KINDS}
_PREFACE = """# Li et al. 2010, regenerated

Gold mentions, per instance, {folds} folds by document, and {examples:,} unlabelled examples against
the paper's 47 million. CDFs, the SVD, scaling and thresholds are fitted inside the training folds.
Each cell has this run's figure, then the published one in brackets. Of the published curves, the
plots show only the points that the paper's tables give."""


def write_li_2010(runs: Runs, out: Path) -> Path:
    """Returns the page, which links the four plots."""
    sections = [_PREFACE.format(folds=runs.folds, examples=runs.examples(1))]
    sections += _tables(runs)
    for number, draw in enumerate((_by_cdfs, _by_text, _against_lexical, _by_sparseness), 2):
        plot = out / f"li-2010-figure-{number}.png"
        title, table = draw(runs, plot)
        sections.append(f"## Figure {number}. {title}\n\n![{title}]({plot.name})\n\n{table}")
    (page := out / "li-2010.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return page


def _tables(runs: Runs) -> Iterator[str]:
    both = zip(runs.first_cdfs(len(TABLE_2)), TABLE_2.items(), strict=False)
    rows = [
        [f"`{name}`", f"{value:.1f}", f"`{theirs}`", published]
        for (name, value), (theirs, published) in both
    ]
    table = markdown_table(("CDF", "chi-square", "published CDF", "chi-square"), rows)
    yield f"## Table 2. The best CDFs of the first fold\n\n{table}"

    measures = ("precision", "recall", "F1", "AUC")
    rows = [
        [" + ".join(LEXICAL_SETS[:size]), *_cells(runs.score(Design(LEXICAL_SETS[:size])), theirs)]
        for size, theirs in enumerate(TABLE_3, 1)
    ]
    yield f"## Table 3. Lexical features\n\n{markdown_table(('features', *measures), rows)}"

    systems = {design: f"`{name}`" for name, design in DESIGNS.items()}
    rows = [
        [number, systems.get(design, ""), _describe(design), *_cells(runs.score(design), theirs)]
        for number, (design, theirs) in enumerate(TABLE_4.items(), 1)
    ]
    table = markdown_table(("run", "system", "features", *measures), rows)
    note = "Runs 11 and 12 are not in the paper, and stand beside its runs 9 and 10."
    yield f"## Table 4. FCD features\n\n{note}\n\n{table}"


def _by_cdfs(runs: Runs, plot: Path) -> tuple[str, str]:
    curves = {
        name: {count: runs.score(design, cdfs=count) for count in (10, 30, 100, CDF_COUNT)}
        for name, design in _LINEAR.items()
    }
    plot_curves(plot, "CDFs", curves, _published_at(CDF_COUNT, _LINEAR))
    return "The number of CDFs", _curve_table("CDFs", curves)


def _by_text(runs: Runs, plot: Path) -> tuple[str, str]:
    designs = _LINEAR | {name: DESIGNS[name] for name in ("lexical", "fcd", "fcg")}
    curves = {
        name: {runs.examples(share): runs.score(design, share=share) for share in runs.shares}
        for name, design in designs.items()
    }
    plot_curves(plot, "Unlabelled examples", curves, _published_at(PAPERS_EXAMPLES, designs))
    return "The amount of unlabelled text", _curve_table("examples", curves)


def _against_lexical(runs: Runs, plot: Path) -> tuple[str, str]:
    coupled = {kind: fcd_alone(kind, is_linear=False) for kind in KINDS}
    lexical = {kind: runs.score(Design((f"{kind}-Lex",))) for kind in KINDS}
    fcd = {kind: runs.score(design) for kind, design in coupled.items()}
    bars = {"lexical features": lexical, "FCD features, RBF": fcd}
    published = {kind: _as_shares(TABLE_4[design]) for kind, design in coupled.items()}
    plot_bars(plot, bars, {"FCD features, published": published})
    return "Lexical against FCD features", _curve_table("features", bars)


def _by_sparseness(runs: Runs, plot: Path) -> tuple[str, str]:
    designs = {"SP-Lex": Design(("SP-Lex",)), "SP-EDF, linear": fcd_alone("SP", is_linear=True)}
    curves: dict[str, dict[int, Score]] = {name: {} for name in designs}
    for count in (1, 3, 10, 30, 100):
        for name, design in designs.items():
            curves[name][count] = runs.score(design, at_most=count)
    plot_curves(plot, "Only features that at most this many examples of the corpus have", curves)
    return "Sparse features", _curve_table("at most", curves)


def _published_at(
    place: int, designs: Mapping[str, Design]
) -> dict[str, tuple[int, Mapping[str, float]]]:
    return {name: (place, _as_shares(TABLE_4[design])) for name, design in designs.items()}


def _as_shares(published: Published) -> dict[str, float]:
    return {name: value / 100 for name, value in zip(MEASURES, published, strict=True)}


def _cells(score: Score, published: Published) -> list[str]:
    theirs = _as_shares(published)
    return [f"{figure(score.measure(name))} [{figure(theirs[name])}]" for name in MEASURES]


def _curve_table(heading: str, curves: Curves) -> str:
    rows = [
        [f"{place:,}" if isinstance(place, int) else place]
        + [
            f"{figure(curve[place].counts.f1)}, {figure(curve[place].auc)}"
            for curve in curves.values()
        ]
        for place in next(iter(curves.values()))
    ]
    return f"F1, then AUC:\n\n{markdown_table((heading, *curves), rows)}"


def _describe(design: Design) -> str:
    parts = ["lexical"] if design.sets else []
    if fcd := design.fcd:
        kernel = "linear" if fcd.is_linear else "RBF"
        parts.append(f"{'+'.join(fcd.edfs)}, {fcd.measure.upper()}, {kernel}")
    return " and ".join(parts)
