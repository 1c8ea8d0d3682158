"""Hands curators who work at the same time different relations."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import connection, transaction

from curation.queries.teams import colleagues_at

# Everyone waits for this lock, so it is not held until the disk has been written.
_LOCK = "SET LOCAL synchronous_commit = off; LOCK TABLE curation_assignment IN EXCLUSIVE MODE"
_ASSIGN = """
    INSERT INTO curation_assignment (user_id, relation_id, since, finished)
    VALUES (%s, %s, now(), 0)
    ON CONFLICT (user_id) DO UPDATE SET relation_id = excluded.relation_id, since = excluded.since
"""
_FINISH = (
    "UPDATE curation_assignment SET finished = finished + 1 WHERE user_id = %s RETURNING finished"
)


@transaction.atomic
def hand_out(user: User, candidates: Sequence[int]) -> int:
    """The first of these relations that no colleague is at or, if there is none, the first."""
    with connection.cursor() as cursor:
        cursor.execute(_LOCK)
        taken = colleagues_at(user)
        chosen = next((one for one in candidates if one not in taken), candidates[0])
        cursor.execute(_ASSIGN, [user.id, chosen])
    return chosen


def count_finished(user: User) -> int:
    """Adds one to the relations that this curator has finished, and returns the sum."""
    with connection.cursor() as cursor:
        cursor.execute(_FINISH, [user.id])
        return int((cursor.fetchone() or [1])[0])
