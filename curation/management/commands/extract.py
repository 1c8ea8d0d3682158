import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.management.lines import Given, lines_for
from extraction.batching import in_batches
from extraction.catalogue import DEFAULT_TIERS, split_tiers
from extraction.errors import UserError
from extraction.processes import DEFAULT_JOBS, in_processes
from extraction.readers import read_entries
from extraction.readers.record import BadRecord, Entry, NotAnId, Record, Remark

_RECORDS_PER_BATCH = 100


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
        work = partial(lines_for, settings.PPI_PARSER, split_tiers(tiers))
        problems: list[str] = []
        batches = in_batches(_read(files, annotations, problems), _RECORDS_PER_BATCH)
        bad_records = []
        for lines in in_processes(work, batches, DEFAULT_JOBS):
            sys.stdout.writelines(f"{line.text}\n" for line in lines)
            bad_records += [line.problem for line in lines if line.problem]
        if problems := bad_records + problems:
            others = f" ({len(problems) - 1:,} more could not be read.)" if problems[1:] else ""
            raise UserError(problems[0] + others)


def _read(files: list[Path], annotations: bool, problems: list[str]) -> Iterator[Given]:
    """A file that cannot be read to its end joins `problems`, and the next one follows."""
    for path in files:
        try:
            with path.open("rb") as file:
                for record in _records(path, read_entries(file, annotations=annotations)):
                    yield Given(str(path), record)
        except UserError as error:
            problems.append(f"{path}: {error}")
        except OSError as error:
            problems.append(f"{path}: {error.strerror}.")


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
