"""PostgreSQL's advisory locks. The server drops them when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    MIGRATION = 1
    FIRST_ACCOUNT = 2
    STORING_PAPERS = 3
    READING_IMPORT = 4
    WORKER_PRESENCE = 5
    FETCHING = 6
    CLAIMING_ABSTRACTS = 7
    LEARNING = 8
    GENE_TABLES = 12
    KNOWN_FILES = 13


@contextmanager
def holding(lock: Lock, item: int = 0, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was taken, which without `wait` it may not be."""
    taken = _call("pg_advisory_lock" if wait else "pg_try_advisory_lock", lock, item) is not False
    try:
        yield taken
    finally:
        if taken:
            _call("pg_advisory_unlock", lock, item)


def hold_until_commit(lock: Lock) -> None:
    _call("pg_advisory_xact_lock", lock, 0)


def share_until_disconnect(lock: Lock) -> None:
    _call("pg_advisory_lock_shared", lock, 0)


def is_held(lock: Lock) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND classid = %s AND datname = current_database()",
            [int(lock)],
        )
        return cursor.fetchone() is not None


def _call(function: str, lock: Lock, item: int) -> object:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s::int, %s::int)", [int(lock), item])
        return cursor.fetchone()[0]
