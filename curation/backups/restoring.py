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
# For each index and foreign key, the statements that drop it and that make it again.
_INDEXES_AND_KEYS = """
SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
FROM pg_index
WHERE indrelid = ANY(%(tables)s::regclass[])
  AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
UNION ALL
SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
       format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
              conrelid::regclass, conname, pg_get_constraintdef(oid))
FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%(tables)s::regclass[])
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
    with _without_indexes_and_keys(cursor), connection.wrap_database_errors:
        for table, columns in manifest.columns.items():
            cursor.execute(f"TRUNCATE {connection.ops.quote_name(table)}")  # a migration's rows
            names = SQL(", ").join(map(Identifier, columns))
            # Frozen, so that pages are fast at once and no vacuum has to write it all again.
            statement = SQL("COPY {} ({}) FROM STDIN (FREEZE)").format(Identifier(table), names)
            with archive.open(member_for(table)) as member, cursor.copy(statement) as rows:
                copyfileobj(member, rows)
    cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, manifest.columns))}")
    for sequence, value in manifest.sequences.items():
        cursor.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])


@contextmanager
def _without_indexes_and_keys(cursor: CursorWrapper) -> Iterator[None]:
    """Each is quicker to make at once. Deferred keys would keep a check for each row in memory."""
    cursor.execute(_INDEXES_AND_KEYS, {"tables": our_tables()})
    statements = cursor.fetchall()
    for drop, _ in statements:
        cursor.execute(drop)
    yield
    for _, make in statements:
        cursor.execute(make)
