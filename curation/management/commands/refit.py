from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.actions.own_fcg import refit
from curation.launcher.database import migrate
from extraction.corpora.unified_xml import read_corpora


class Command(BaseCommand):
    help = "Trains this installation's fcg on corpora in the unified PPI XML format."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.xml")

    def handle(self, *, corpora: list[Path], **options: Any) -> None:
        instances = read_corpora(corpora)
        # These take seconds to import, which --help and a mistyped name do without.
        from extraction.evaluation.systems import left_for
        from extraction.evaluation.word_tiers import labelled
        from extraction.syntax.parser import Parser
        from extraction.tiers.registry import shipped_rules

        train = left_for("fcg", [shipped_rules(Parser(settings.PPI_PARSER))], instances)
        migrate()
        refit(labelled(train), ", ".join(path.name for path in corpora))
        self.stdout.write(f"fcg was trained on the {len(train):,} pairs that no rule matches.")
