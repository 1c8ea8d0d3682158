import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Q

from curation.actions.importing import start_import, start_search_import
from curation.actions.work import do_some_work
from curation.data_dir import DISK_IS_FULL, is_disk_full
from curation.launcher.database import migrate
from curation.locks import Lock, is_held
from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract
from curation.queries.imports import Progress, progress_of, records_of
from extraction.errors import UserError

_MOST_REASONS = 10


class Command(BaseCommand):
    help = "Imports files as the upload page does, whether or not the server is running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--search", metavar="QUERY", help="import a PubMed search's hits")
        parser.add_argument("--refresh", action="store_true", help="fetch stored PMIDs again")
        parser.add_argument(
            "--annotations",
            action="store_true",
            help="use a PubTator or BioC file's protein annotations instead of the tagger",
        )
        parser.add_argument("--wait", action="store_true", help="finish extracting, and report")

    def handle(self, *, files: list[Path], search: str | None, wait: bool, **options: Any) -> None:
        if not files and search is None:
            raise UserError("Name a file, or give --search.")
        migrate()
        ids, refresh = [], options["refresh"]
        with transaction.atomic():  # a mistyped name imports nothing
            for path in files:
                with path.open("rb") as file:
                    job = start_import(
                        path.name, file, None, refresh=refresh, annotations=options["annotations"]
                    )
                ids.append(job.id)
            if search is not None:
                ids.append(start_search_import(search, None, refresh=refresh).id)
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
        reasons = (record.reason for record in records_of(job, Outcome.FAILED)[:_MOST_REASONS])
        not_ids = records_of(job, Outcome.NOT_AN_ID)[:_MOST_REASONS]
        notes = [*dict.fromkeys(reasons), *(f"{r.given!r} is not a PubMed ID." for r in not_ids)]
        for note in (*notes, *job.remarks):
            print(f"{job.name}: {note}", file=sys.stderr)
        if job.is_cancelled:
            return f"{job.name}: The import was cancelled."
        if job.error:
            return f"{job.name}: {job.error} {job.problem}".rstrip()
        if job.outcomes and job.outcomes.keys() <= {Outcome.FAILED, Outcome.NOT_AN_ID}:
            how = "fetched" if progress.has_failed_fetches else "read"
            return f"{job.name}: No record could be {how}."
        return None
