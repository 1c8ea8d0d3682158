import json
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand

from curation.actions.installed_pipeline import loaded_pipeline
from curation.failures import failure_note
from curation.isolation import isolated, time_limit
from extraction.batching import in_batches
from extraction.catalogue import DEFAULT_TIERS, split_tiers
from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.record import BadRecord, Entry, NotAnId, Record, Remark

if TYPE_CHECKING:
    from extraction.pipeline import Pipeline
    from extraction.results import Extraction


class Command(BaseCommand):
    help = "Prints one JSON line for each record. Uses no database and no network."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--tiers", default="+".join(DEFAULT_TIERS), help="rules, or rules+paths"
        )
        parser.add_argument(
            "--annotations",
            action="store_true",
            help="use a PubTator or BioC file's protein annotations instead of the tagger",
        )

    def handle(self, *, files: list[Path], tiers: str, annotations: bool, **options: Any) -> None:
        names, problems = split_tiers(tiers), []
        for path in files:
            try:
                with path.open("rb") as file:
                    entries = read_entries(file, annotations=annotations)
                    for batch in in_batches(_records(path, entries), 200):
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
        from extraction.results import Extraction  # imports torch, which --help does without

        records = [one if isinstance(one, Record) else Record(pmid=one.pmid) for one in batch]
        results = isolated(partial(_extract, loaded_pipeline(), tiers), records)
        errors = []
        for one, record, result in zip(batch, records, results, strict=True):
            error = {"error": one.reason} if isinstance(one, BadRecord) else {}
            if isinstance(result, Exception):
                error, result = {"error": failure_note(result)}, Extraction(record, [], [], [])
            errors += list(error.values())
            retracted = {"retracted": True} if result.record.is_retracted else {}
            line = json.dumps(result.as_json() | retracted | error)
            sys.stdout.write(line + "\n")
        return errors


def _extract(pipeline: "Pipeline", tiers: list[str], records: list[Record]) -> list["Extraction"]:
    with time_limit(records):
        return pipeline.extract(records, tiers)


def _records(path: Path, entries: Iterable[Entry]) -> Iterator[Record | BadRecord]:
    """Whatever else the file holds is told on standard error."""
    remarks = Counter[str]()
    for entry in entries:
        if isinstance(entry, NotAnId):
            print(f"{path}: {entry.text!r} is not a PubMed ID.", file=sys.stderr)
        elif isinstance(entry, Remark):
            remarks[entry.subject] += entry.count
        elif isinstance(entry, Record | BadRecord):
            if isinstance(entry, Record) and entry.is_stub:
                remarks["PubMed IDs without an abstract, which `import` would fetch"] += 1
            yield entry
    for counted in remarks.items():
        print(f"{path}: {Remark(*counted)}", file=sys.stderr)
