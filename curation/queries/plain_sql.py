"""What the queries that are written in SQL share."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection

# Parallel workers take longer to start than a page's queries take without them.
_ALONE = "SET LOCAL max_parallel_workers_per_gather = 0;"


class AtLeast(int):
    """A count that was given up before its end."""

    mark = "+"


def rows_of(select: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(f"{_ALONE} {select}", parameters)
        cursor.nextset()
        return list(cursor.fetchall())


def as_array(ids: Iterable[int]) -> str:
    """One parameter, because Django takes longer over a thousand than the query does."""
    return "{" + ",".join(map(str, ids)) + "}"
