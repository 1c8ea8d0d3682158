import time
from argparse import ArgumentParser
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Q

from curation.actions.imports import start_import, start_search_import
from curation.data_dir import DISK_IS_FULL, is_disk_full
from curation.jobs.monthly_check import start_check
from curation.jobs.schedule import do_some_work
from curation.launcher.database import migrate
from curation.locks import Lock, is_held
from curation.management.files import ENCODING_ADVICE, add_reading_options, tell, tell_encoding
from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.models.papers import Abstract
from curation.queries.imports import CHANGED, Progress, progress_of, records_of
from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.asides import Asides
from extraction.readers.pdf import is_pdf
from extraction.readers.unpacking import start_of
from extraction.text.decoding import WESTERN

_MOST_REASONS, _PREVIEWED_ENTRIES = 10, 1000


class Command(BaseCommand):
    help = "Imports files as the upload page does, whether or not the server is running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--search", metavar="QUERY", help="import a PubMed search's hits")
        parser.add_argument("--refresh", action="store_true", help="fetch stored PMIDs again")
        parser.add_argument("--full-text", action="store_true", help="fetch full texts from PMC")
        parser.add_argument(
            "--check",
            action="store_true",
            help="ask PubMed now for changes to the papers behind accepted relations",
        )
        add_reading_options(parser)
        parser.add_argument("--wait", action="store_true", help="finish extracting, and report")

    def handle(self, *, files: list[Path], search: str | None, wait: bool, **options: Any) -> None:
        if not files and search is None and not options["check"]:
            raise UserError("Name a file, or give --search or --check.")
        migrate()
        how = {name: options[name] for name in ("refresh", "annotations", "full_text", "encoding")}
        ids = []
        with transaction.atomic():  # a mistyped name imports nothing
            for path in files:
                with path.open("rb") as file:
                    ids.append((job := start_import(path.name, file, None, **how)).id)
                    if not wait and file.seekable() and not is_pdf(start_of(file)):
                        _preview(job, file)
            if search is not None:
                fetching = {name: how[name] for name in ("refresh", "full_text")}
                ids.append(start_search_import(search, None, **fetching).id)
            if options["check"]:
                ids += [job.id for job in start_check()]
        if not ids:
            self.stdout.write("No accepted relation has a paper to check.")
            return
        if not wait:
            when = "now" if is_held(Lock.WORKER_PRESENCE) else "when PPI Curator next starts"
            self.stdout.write(f"Queued. The work begins {when}.")
            return
        jobs = Import.objects.filter(id__in=ids).order_by("id")
        records = ImportedRecord.objects.filter(source__in=ids)
        waiting = records.filter(abstract__state=Abstract.State.WAITING)
        busy = jobs.filter(Q(is_read=False) | Q(next_request__isnull=False), is_cancelled=False)
        while busy.exists() or waiting.exists():
            if is_disk_full():
                raise UserError(f"{DISK_IS_FULL} The import stays queued.")
            # Without a worker, this process does the work itself.
            if is_held(Lock.WORKER_PRESENCE) or not do_some_work():
                time.sleep(0.3)
        problems = [
            problem for progress in progress_of(jobs) if (problem := self._report(progress))
        ]
        if problems:
            raise UserError(" ".join(problems))

    def _report(self, progress: Progress) -> str | None:
        """Returns what is wrong with the file as a whole."""
        job = progress.job
        counts = ", ".join(f"{count:,} {label}" for _, label, count in progress.outcomes)
        if counts:
            self.stdout.write(f"{job.name}: {counts}")
        failed = (
            records_of(job, kind)[:_MOST_REASONS] for kind in (Outcome.FAILED, FullText.FAILED)
        )
        reasons = (record.reason for records in failed for record in records)
        not_ids = records_of(job, Outcome.NOT_AN_ID)[:_MOST_REASONS]
        notes = [*dict.fromkeys(reasons), *(f"{r.given!r} is not a PubMed ID." for r in not_ids)]
        tell(job.name, *notes, *job.remarks, *[ENCODING_ADVICE] * bool(job.doubtful_words))
        if job.is_check:
            changed = records_of(job, CHANGED).exclude(outcome=Outcome.FAILED)
            tell(
                job.name,
                *(f"PMID {r.pmid}: {r.reason or Outcome(r.outcome).label}" for r in changed),
            )
        if job.is_cancelled:
            return f"{job.name}: The import was cancelled."
        if job.error:
            return f"{job.name}: {job.error} {job.problem}".rstrip()
        return progress.error and f"{job.name}: {progress.error}"


def _preview(job: Import, file: IO[bytes]) -> None:
    """Nobody waits for the report, so a doubtful encoding is told from the first records."""
    asides = Asides()
    with suppress(UserError):
        entries = read_entries(file, annotations=False, encoding=job.encoding or WESTERN)
        list(asides.sift(islice(entries, _PREVIEWED_ENTRIES)))
    tell_encoding(job.name, asides)
