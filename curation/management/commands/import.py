import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from curation.actions.importing import start_import
from curation.actions.work import do_some_work
from curation.launcher.database import migrate
from curation.locks import Lock, is_held
from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract
from curation.queries.imports import Progress, progress_of, records_of
from extraction.errors import UserError

_MOST_REASONS = 10


class Command(BaseCommand):
    help = "Imports files as the upload page does, whether or not the server is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--wait", action="store_true", help="finish extracting, and report")

    def handle(self, *, files: list[Path], wait: bool, **options: Any) -> None:
        migrate()
        ids = []
        with transaction.atomic():  # a mistyped name imports nothing
            for path in files:
                with path.open("rb") as file:
                    ids.append(start_import(path.name, file, user=None).id)
        if not wait:
            when = "now" if is_held(Lock.WORKER_PRESENCE) else "when PPI Curator next starts"
            self.stdout.write(f"Queued. The work begins {when}.")
            return
        jobs = Import.objects.filter(id__in=ids).order_by("id")
        records = ImportedRecord.objects.filter(source__in=ids)
        waiting = records.filter(abstract__state=Abstract.State.WAITING)
        while jobs.filter(is_read=False).exists() or waiting.exists():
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
        for record in records_of(job, Outcome.FAILED)[:_MOST_REASONS]:
            print(f"{job.name}: {record.reason}", file=sys.stderr)
        if job.error or job.outcomes.get(Outcome.FAILED) == job.record_count:
            return f"{job.name}: {job.error or 'No record could be read.'}"
        return None
