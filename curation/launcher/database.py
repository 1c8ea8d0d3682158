"""Gives a command a running, migrated database."""

import fcntl
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from psycopg import pq

from curation.addresses import database_url
from curation.data_dir import DISK_IS_FULL, data_file, is_disk_full
from curation.launcher.keeper import KEEPER, USERS
from curation.launcher.postgres import prepare_socket_folder
from curation.launcher.processes import try_lock, wait_until
from curation.locks import Lock, holding
from extraction.errors import UserError

# Child processes start here, so that `python -m curation...` finds a checkout's own code.
CODE_ROOT = Path(__file__).resolve().parents[2]
_LOG = "postgres.log"


@contextmanager
def running_database() -> Iterator[None]:
    """Starts the embedded database unless it is up; the last command to leave stops it."""
    if not settings.PPI_EMBEDDED_DATABASE:
        yield
        return
    os.environ.pop("PGPASSWORD", None)  # another server's, which libpq would prefer to ours
    with data_file(USERS).open("a") as users, data_file(KEEPER).open("a") as keeper:
        fcntl.flock(users, fcntl.LOCK_SH)
        try:
            prepare_socket_folder()
            if not _answers():
                _start_and_wait()
            yield
        finally:
            connections.close_all()
            if try_lock(users):
                users.close()
                wait_until(lambda: try_lock(keeper), 15)


def revive_database() -> None:
    """The keeper restarts PostgreSQL. This restarts the keeper, if it was killed or gave up."""
    if settings.PPI_EMBEDDED_DATABASE:
        with data_file(KEEPER).open("a") as keeper:
            is_gone = try_lock(keeper)
        if is_gone:
            _start_keeper()


def migrate() -> None:
    with holding(Lock.MIGRATION):
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
            raise UserError("This data was stored by a later release. Upgrade PPI Curator first.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()) or _is_upgrade_unfinished():
            call_command("migrate", verbosity=0, interactive=False)


def _is_upgrade_unfinished() -> bool:
    marked = (apps.get_model("curation", name) for name in ("Relation", "Paper", "TierChoice"))
    return any(model.objects.filter(is_stale=True).exists() for model in marked)


def _start_and_wait() -> None:
    keeper = _start_keeper()
    wait_until(lambda: keeper.poll() is not None or _answers(), 300)
    if _answers():
        return
    if is_disk_full():
        raise UserError(DISK_IS_FULL)
    log = data_file(_LOG)
    last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
    raise UserError(f"PostgreSQL did not start. {log} ends with: {last_line}")


def _start_keeper() -> subprocess.Popen[bytes]:
    with data_file(_LOG).open("a") as output:
        return subprocess.Popen(
            [sys.executable, "-m", "curation.launcher.keeper"],
            cwd=CODE_ROOT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,  # Ctrl-C must reach the workers before the database
        )


def _answers() -> bool:
    return pq.PGconn.ping(database_url().encode()) == pq.Ping.OK
