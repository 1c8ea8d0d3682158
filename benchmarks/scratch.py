"""An installation of a benchmark's own, which is gone afterwards."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django


@contextmanager
def scratch_installation() -> Iterator[None]:
    """Import models only inside: the settings are read when Django starts."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            PPI_DATA_DIR=folder,
            DATABASE_URL="",
            PPI_URL="",
            CELERY_BROKER_URL="memory://",
            DJANGO_SETTINGS_MODULE="curation.settings",
        )
        django.setup()
        from curation.launcher.database import migrate, running_database

        with running_database():
            migrate()
            yield
