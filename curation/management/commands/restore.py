from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from curation.backups.restoring import restore_backup
from curation.launcher.database import migrate
from curation.models.papers import Paper
from curation.models.votes import Vote


class Command(BaseCommand):
    help = "Loads a backup, of this release or an earlier one, into an empty database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip")
        parser.add_argument("--replace", action="store_true", help="discard the present work")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        restore_backup(file, replace=replace)
        migrate()
        papers, votes = Paper.objects.count(), Vote.objects.count()
        self.stdout.write(f"Restored. Papers: {papers:,}. Votes: {votes:,}.")
