import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.management.files import add_reading_options, tell, tell_encoding
from curation.management.lines import Given, lines_for
from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.processes import DEFAULT_JOBS, in_processes
from extraction.readers import read_entries
from extraction.readers.asides import Asides
from extraction.readers.record import Entry, NotAnId, Record, Remark
from extraction.text.decoding import WESTERN, checked_encoding
from extraction.tiers.catalogue import DEFAULT_TIERS, split_tiers

_RECORDS_PER_BATCH = 100


class Command(BaseCommand):
    help = "Prints one JSON line for each record. Uses no database and no network."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--tiers",
            default="+".join(DEFAULT_TIERS),
            help="rules; default, which is what the application uses; or tiers joined by +",
        )
        add_reading_options(parser)

    def handle(self, *, files: list[Path], tiers: str, annotations: bool, **options: Any) -> None:
        work = partial(lines_for, settings.PPI_PARSER, split_tiers(tiers))
        encoding = checked_encoding(options["encoding"] or WESTERN)
        read = partial(read_entries, annotations=annotations, encoding=encoding)
        problems: list[str] = []
        batches = in_batches(_read(files, read, problems), _RECORDS_PER_BATCH)
        bad_records = []
        for lines in in_processes(work, batches, DEFAULT_JOBS):
            sys.stdout.writelines(f"{line.text}\n" for line in lines)
            bad_records += [line.problem for line in lines if line.problem]
        if problems := bad_records + problems:
            others = f" ({len(problems) - 1:,} more could not be read.)" if problems[1:] else ""
            raise UserError(problems[0] + others)


def _read(
    files: list[Path], read: Callable[[IO[bytes]], Iterator[Entry]], problems: list[str]
) -> Iterator[Given]:
    """A file that cannot be read to its end joins `problems`, and the next one follows.

    Whatever else than records it holds is told on standard error.
    """
    for path in files:
        asides = Asides()
        try:
            with path.open("rb") as file:
                for item in asides.sift(read(file)):
                    if isinstance(item, NotAnId):
                        tell(path, f"{item.text!r} is not a PubMed ID.")
                        continue
                    if isinstance(item, Record) and item.is_stub:
                        asides.add(
                            Remark("PubMed IDs without an abstract, which `import` would fetch")
                        )
                    yield Given(str(path), item)
        except UserError as error:
            problems.append(f"{path}: {error}")
        except OSError as error:
            problems.append(f"{path}: {error.strerror}.")
        tell(path, *asides.remarks)
        tell_encoding(path, asides)
