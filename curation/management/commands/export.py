import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from curation.exports.csv import accepted_as_csv
from curation.launcher.database import migrate
from curation.models.relations import Status
from curation.queries.precision import count_relations


class Command(BaseCommand):
    help = "Writes the accepted interactions to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", default="csv", choices=["csv"])
        parser.add_argument("--samples", action="store_true", help="those of the samples instead")

    def handle(self, *, samples: bool, **options: Any) -> None:
        migrate()
        for piece in accepted_as_csv(samples=samples):
            sys.stdout.buffer.write(piece.encode())
        sys.stdout.flush()
        if not samples and (left_out := count_relations(Status.ACCEPTED, samples=True)):
            print(f"Left out: {left_out} from the samples. --samples gives those.", file=sys.stderr)
