import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.management.unlabelled import add_unlabelled_options, unlabelled_text
from extraction.errors import UserError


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
        # These import torch, which --help does without.
        from extraction.corpora.unified_xml import read_corpora
        from extraction.evaluation.papers.lee_2013 import write_lee_2013
        from extraction.evaluation.papers.li_2010 import write_li_2010
        from extraction.evaluation.papers.li_2010_runs import Runs
        from extraction.syntax.parser import Parser

        instances, unlabelled = read_corpora(corpora), unlabelled_text(options)
        if (paper == "li-2010") != bool(unlabelled):
            raise UserError("The paper li-2010 and the option --unlabelled FILE go together.")
        out.mkdir(parents=True, exist_ok=True)
        report = partial(print, file=sys.stderr)
        if unlabelled:
            page = write_li_2010(Runs(instances, folds, unlabelled, report), out)
            self.stdout.write(f"Wrote {page} and its four plots.")
        else:
            page = write_lee_2013(instances, folds, Parser(settings.PPI_PARSER), out, report)
            self.stdout.write(f"Wrote {page} and its plot.")
