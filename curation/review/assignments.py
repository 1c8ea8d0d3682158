"""Hands curators who work at the same time different relations."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from curation.queries.plain_sql import rows_of
from curation.queries.teams import ASSIGNMENT_LASTS

# Everyone waits for the lock, so it is held neither for Python nor for the disk.
_UNSAVED = "SET LOCAL synchronous_commit = off"
_LOCK = f"{_UNSAVED}; LOCK TABLE curation_assignment IN EXCLUSIVE MODE"
_ASSIGN = """
    INSERT INTO curation_assignment (user_id, relation_id, since, finished)
    SELECT %(user)s, id, now(), 0 FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY one (id, place)
    ORDER BY id IN (SELECT relation_id FROM curation_assignment
                    WHERE user_id <> %(user)s AND since > now() - %(lasts)s), place
    LIMIT 1
    ON CONFLICT (user_id) DO UPDATE SET relation_id = excluded.relation_id, since = excluded.since
    RETURNING relation_id
"""
_FINISH = (
    "UPDATE curation_assignment SET finished = finished + 1 WHERE user_id = %s RETURNING finished"
)


def hand_out(user: User, candidates: Sequence[int]) -> int:
    """The first of these relations that no colleague is at or, if there is none, the first."""
    values = {"user": user.id, "ids": list(candidates), "lasts": ASSIGNMENT_LASTS}
    return int(rows_of(_ASSIGN, values, first=_LOCK)[0][0])


def count_finished(user: User) -> int:
    """Adds one to the relations that this curator has finished, and returns the sum."""
    return next((finished for (finished,) in rows_of(_FINISH, [user.id], first=_UNSAVED)), 1)
