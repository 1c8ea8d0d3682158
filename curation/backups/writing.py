"""Writes a backup from one snapshot, so work can go on meanwhile."""

import os
import tempfile
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.recorder import MigrationRecorder
from psycopg.sql import SQL, Identifier

from curation.backups.manifest import Manifest, is_ours, member_for, our_tables
from curation.data_dir import secret_key
from curation.locks import Lock, holding
from extraction.errors import UserError

_COLUMNS = """
SELECT attname FROM pg_attribute
WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
ORDER BY attnum
"""
_SEQUENCES = """
SELECT sequencename, last_value FROM pg_sequences
WHERE schemaname = current_schema() AND last_value IS NOT NULL
"""


def write_backup(path: Path) -> None:
    """Only its owner can read the file, and it appears whole or not at all."""
    if path.exists():
        raise UserError(f"{path} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                _write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from None


def _write(file: IO[bytes]) -> None:
    with (
        holding(Lock.MIGRATION),
        transaction.atomic(),
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        manifest = _describe(cursor)
        manifest.write(archive)
        for table, columns in manifest.columns.items():
            names = SQL(", ").join(map(Identifier, columns))
            statement = SQL("COPY {} ({}) TO STDOUT").format(Identifier(table), names)
            with (
                archive.open(member_for(table), "w", force_zip64=True) as member,
                cursor.copy(statement) as rows,
            ):
                member.writelines(rows)


def _describe(cursor: CursorWrapper) -> Manifest:
    if not (applied := MigrationRecorder(connection).applied_migrations()):
        raise UserError("There is nothing to back up. Check PPI_DATA_DIR and DATABASE_URL.")
    columns = {}
    for table in our_tables():
        if table != MigrationRecorder.Migration._meta.db_table:
            cursor.execute(_COLUMNS, [table])
            columns[table] = [name for (name,) in cursor.fetchall()]
    cursor.execute(_SEQUENCES)
    sequences = {
        name: value
        for name, value in cursor.fetchall()
        if is_ours(name) and not name.startswith("django_migrations")
    }
    return Manifest(sorted(map(".".join, applied)), columns, sequences, secret_key())
