import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.management.unlabelled import add_unlabelled_options, unlabelled_text
from extraction.errors import UserError
from extraction.evaluation import lee_2013
from extraction.evaluation.corpus import Instance, read_corpora
from extraction.evaluation.li_2010 import write_li_2010
from extraction.evaluation.li_2010_runs import Runs
from extraction.evaluation.scores import score_judgements
from extraction.evaluation.systems import System
from extraction.syntax.parser import Parser


class Command(BaseCommand):
    help = "Regenerates a paper's tables and figures on AIMed, beside the published ones."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paper", choices=["lee-2013", "li-2010"])
        parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.xml")
        parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
        parser.add_argument("--folds", type=int, default=10)
        add_unlabelled_options(parser)

    def handle(
        self, *, paper: str, corpora: list[Path], out: Path, folds: int, **options: Any
    ) -> None:
        instances, unlabelled = read_corpora(corpora), unlabelled_text(options)
        if (paper == "li-2010") != bool(unlabelled):
            raise UserError("The paper li-2010 and the option --unlabelled FILE go together.")
        out.mkdir(parents=True, exist_ok=True)
        if unlabelled:
            runs = Runs(instances, folds, unlabelled, partial(print, file=sys.stderr))
            self.stdout.write(f"Wrote {write_li_2010(runs, out)} and its four plots.")
        else:
            self._lee_2013(instances, out, folds)

    def _lee_2013(self, instances: list[Instance], out: Path, folds: int) -> None:
        parser = Parser(settings.PPI_PARSER)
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
