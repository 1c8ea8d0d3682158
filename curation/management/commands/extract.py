import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from curation.actions.extracting import loaded_pipeline
from extraction.batching import in_batches
from extraction.catalogue import DEFAULT_TIERS, split_tiers
from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.record import BadRecord, Record


class Command(BaseCommand):
    help = "Prints one JSON line for each record. Uses no database and no network."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--tiers", default="+".join(DEFAULT_TIERS), help="rules, or rules+paths"
        )

    def handle(self, *, files: list[Path], tiers: str, **options: Any) -> None:
        names, problems = split_tiers(tiers), []
        for path in files:
            try:
                with path.open("rb") as file:
                    for batch in in_batches(read_records(file), 200):
                        problems += [f"{path}: {reason}" for reason in self._print(batch, names)]
            except UserError as error:
                problems.append(f"{path}: {error}")
            except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
                problems.append(f"{path}: {error.strerror}.")
        if problems:
            others = f" ({len(problems) - 1:,} more could not be read.)" if problems[1:] else ""
            raise UserError(problems[0] + others)

    def _print(self, batch: list[Record | BadRecord], tiers: list[str]) -> list[str]:
        """A bad record gets its line too, with `error` in it. Returns those errors."""
        records = [one if isinstance(one, Record) else Record(pmid=one.pmid) for one in batch]
        results = loaded_pipeline().extract(records, tiers)
        for one, result in zip(batch, results, strict=True):
            error = {"error": one.reason} if isinstance(one, BadRecord) else {}
            line = json.dumps(result.as_json() | error)
            sys.stdout.write(line + "\n")
        return [one.reason for one in batch if isinstance(one, BadRecord)]
