import sys
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand
from django.http import QueryDict

from curation.exports.formats import FORMATS, Contents
from curation.exports.selection import PARAMETERS, Selection
from curation.launcher.database import migrate
from extraction.errors import UserError


class Command(BaseCommand):
    help = "Writes the accepted interactions, or others, to standard output."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", default="csv", choices=list(FORMATS))
        parser.add_argument("--samples", action="store_true", help="those of the samples instead")
        for name, parameter in PARAMETERS.items():
            parser.add_argument(f"--{name}", help=f"{parameter.description} {parameter.allowed}")

    def handle(self, *, format: str, samples: bool, **options: Any) -> None:
        migrate()
        query = QueryDict(mutable=True)
        query.update({name: options[name] for name in PARAMETERS if options[name]})
        selection = Selection.from_query(query, samples=samples)
        if selection.problem:
            raise UserError(selection.problem)
        if format == "xlsx" and sys.stdout.isatty():
            raise UserError("A workbook cannot be shown here. Add > interactions.xlsx.")
        sys.stdout.buffer.writelines(FORMATS[format].pieces(selection))
        sys.stdout.flush()
        for note in Contents.of(selection).left_out(format):
            print(f"Left out: {note}.", file=sys.stderr)
        if not samples and (count := replace(selection, samples=True).relations().count()):
            print(f"Left out: {count} from the samples. --samples gives those.", file=sys.stderr)
