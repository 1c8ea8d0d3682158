"""What the queries that are written in SQL share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

# Parallel workers take longer to start than a page's queries take without them.
_ALONE = "SET LOCAL max_parallel_workers_per_gather = 0"
# For the first few rows. To give them, these plans would read the whole of one side first.
ROW_BY_ROW = "; SET LOCAL ".join(
    [_ALONE, *(f"enable_{plan} = off" for plan in ("hashjoin", "mergejoin", "hashagg"))]
)


class AtLeast(int):
    """A count that was given up before its end."""

    mark = "+"


def at_most(most: int, count: int) -> int:
    return AtLeast(most) if count > most else count


def count_up_to(most: int, rows: QuerySet[Any]) -> int:
    return at_most(most, rows.order_by()[: most + 1].count())


def rows_of(
    select: str, parameters: Sequence[Any] | Mapping[str, Any] = (), *, first: str = _ALONE
) -> list[tuple[Any, ...]]:
    """The statements `first` go in the same message, and so in the same transaction."""
    with connection.cursor() as cursor:
        cursor.execute(f"{first}; {select}", parameters)
        while cursor.nextset():
            pass
        return list(cursor.fetchall())


def as_array(ids: Iterable[int]) -> str:
    """One parameter, because Django takes longer over a thousand than the query does."""
    return "{" + ",".join(map(str, ids)) + "}"


def among(ids: Iterable[int]) -> RawSQL:
    """For `__in`, in place of a long list."""
    return RawSQL("SELECT unnest(%s::bigint[])", [as_array(ids)])
