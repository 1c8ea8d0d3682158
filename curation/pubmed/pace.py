"""One rate limit for all the processes of an installation, kept by the database's clock."""

import time

from django.conf import settings
from django.db import connection

from curation.models.imports import RequestTurn
from curation.pubmed.faults import Throttled

# NCBI allows 3 requests a second, or 10 with a key, but refuses some at exactly that pace.
SECONDS_APART, SECONDS_APART_WITH_KEY = 0.37, 0.11
_LONGEST_WAIT = 5
_TABLE, _NOW, _BY = RequestTurn._meta.db_table, "clock_timestamp()", "%(by)s::interval"


def wait_for_turn() -> None:
    """Call outside a transaction, or other processes wait for its end."""
    if (pause := seconds_until_turn()) > _LONGEST_WAIT:
        raise Throttled(f"NCBI has asked for a pause, which ends in {pause:.0f} seconds.")
    gap = SECONDS_APART_WITH_KEY if settings.NCBI_API_KEY else SECONDS_APART
    turn_ends = _postpone(gap, f"greatest(turn.not_before, {_NOW}) + {_BY}")
    time.sleep(max(0, turn_ends - gap))


def pause_all(seconds: float) -> None:
    _postpone(seconds, f"greatest(turn.not_before, {_NOW} + {_BY})")


def seconds_until_turn() -> float:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT extract(epoch FROM not_before - {_NOW}) FROM {_TABLE}")
        return max(0, float((cursor.fetchone() or [0])[0]))


def _postpone(seconds: float, to: str) -> float:
    """Returns the seconds until the next free turn."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_TABLE} AS turn (id, not_before) VALUES (1, {_NOW} + {_BY})"
            f" ON CONFLICT (id) DO UPDATE SET not_before = {to}"
            f" RETURNING extract(epoch FROM not_before - {_NOW})",
            {"by": f"{seconds:f} seconds"},
        )
        return float(cursor.fetchone()[0])
