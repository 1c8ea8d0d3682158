import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from extraction.evaluation import lee_2013
from extraction.evaluation.corpus import read_corpora
from extraction.evaluation.scores import score_judgements
from extraction.evaluation.systems import System
from extraction.syntax.parser import Parser


class Command(BaseCommand):
    help = "Regenerates a paper's tables and figures on AIMed, beside the published ones."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paper", choices=["lee-2013"])
        parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.xml")
        parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
        parser.add_argument("--folds", type=int, default=10)

    def handle(self, *, corpora: list[Path], out: Path, folds: int, **options: Any) -> None:
        instances, parser = read_corpora(corpora), Parser(settings.PPI_PARSER)
        out.mkdir(parents=True, exist_ok=True)
        measured = {}
        for number, name in enumerate(lee_2013.SYSTEMS, 1):
            print(f"{number} of {len(lee_2013.SYSTEMS)}: {name}", file=sys.stderr)
            judgements = System(name, parser).cross_validated(instances, folds)
            measured[name] = score_judgements(instances, judgements, intervals=False)
        tables, plot = out / "lee-2013.md", out / "lee-2013-figure-2.png"
        tables.write_text(
            lee_2013.tables(measured, folds)
            + f"\n## Figure 2\n\n![Scores by minimum]({plot.name})\n"
        )
        lee_2013.plot_figure_2(plot, measured)
        self.stdout.write(f"Wrote {tables} and {plot}.")
