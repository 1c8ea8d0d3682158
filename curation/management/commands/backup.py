from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat

from curation.backups.writing import write_backup


class Command(BaseCommand):
    help = "Writes everything to one new file, whether or not the server is running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        write_backup(file)
        size = filesizeformat(file.stat().st_size)
        self.stdout.write(f"Wrote {file} ({size}). It holds password hashes, so keep it private.")
