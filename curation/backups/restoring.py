"""Loads a backup in one transaction, so a damaged one changes nothing."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from zipfile import BadZipFile, ZipFile

from django.db import DataError, IntegrityError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from psycopg.sql import SQL, Identifier

from curation.backups.manifest import LATER_RELEASE, Manifest, member_for, our_tables
from curation.data_dir import replace_secret_key
from curation.locks import Lock, holding
from extraction.errors import UserError

_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, DataError, IntegrityError)
_OTHER_CLIENTS = """
SELECT 1 FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
  AND backend_type = 'client backend'
"""
_FOREIGN_KEYS = """
SELECT relname, conname, pg_get_constraintdef(pg_constraint.oid)
FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
WHERE contype = 'f' AND relname = ANY(%s) AND pg_table_is_visible(conrelid)
"""


def restore_backup(path: Path, *, replace: bool) -> None:
    """The tables are left as the backup's release had them, to be migrated like any others."""
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.read(archive)
            with holding(Lock.MIGRATION), transaction.atomic(), connection.cursor() as cursor:
                _clear(cursor, replace)
                _create_tables(manifest)
                _load(cursor, archive, manifest)
    except _DAMAGE:
        raise UserError(f"{path} is damaged, or is not a backup. Nothing was changed.") from None
    replace_secret_key(manifest.secret_key)


def _clear(cursor: CursorWrapper, replace: bool) -> None:
    if _finds(cursor, _OTHER_CLIENTS):
        raise UserError("The database is in use. Stop PPI Curator, on every machine, first.")
    for table in our_tables():
        name = connection.ops.quote_name(table)
        may_hold_work = table == "auth_user" or table.startswith("curation_")
        if may_hold_work and not replace and _finds(cursor, f"SELECT 1 FROM {name} LIMIT 1"):
            raise UserError("This database already holds work. To discard that, add --replace.")
        cursor.execute(f"DROP TABLE {name} CASCADE")


def _finds(cursor: CursorWrapper, query: str) -> bool:
    cursor.execute(query)
    return cursor.fetchone() is not None


def _create_tables(manifest: Manifest) -> None:
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(latest) if str(step[0]) in manifest.migrations]
    if len(plan) < len(manifest.migrations):
        raise UserError(LATER_RELEASE)
    executor.migrate(latest, plan)
    connection.check_constraints()  # tables cannot be altered while checks are pending


def _load(cursor: CursorWrapper, archive: ZipFile, manifest: Manifest) -> None:
    if not manifest.columns.keys() <= set(our_tables()):
        raise KeyError("a table of another program")
    with _foreign_keys_checked_afterwards(cursor), connection.wrap_database_errors:
        for table, columns in manifest.columns.items():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")  # a migration's rows
            names = SQL(", ").join(map(Identifier, columns))
            statement = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), names)
            with archive.open(member_for(table)) as member, cursor.copy(statement) as rows:
                copyfileobj(member, rows)
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
    for sequence, value in manifest.sequences.items():
        cursor.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])


@contextmanager
def _foreign_keys_checked_afterwards(cursor: CursorWrapper) -> Iterator[None]:
    """With one join each, where deferring them would keep a check for each row in memory."""
    quoted = connection.ops.quote_name
    cursor.execute(_FOREIGN_KEYS, [our_tables()])
    keys = cursor.fetchall()
    for table, name, _ in keys:
        cursor.execute(f"ALTER TABLE {quoted(table)} DROP CONSTRAINT {quoted(name)}")
    yield
    for table, name, definition in keys:
        cursor.execute(f"ALTER TABLE {quoted(table)} ADD CONSTRAINT {quoted(name)} {definition}")
