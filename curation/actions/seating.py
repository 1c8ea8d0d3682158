"""Hands curators who work at the same time different relations."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from curation.models.relations import Relation
from curation.models.teams import Seat
from curation.queries.teams import colleagues_at


@transaction.atomic
def hand_out(user: User, candidates: Sequence[Relation]) -> Relation:
    """The first that no colleague is at or, if they are at all of them, the first."""
    with connection.cursor() as cursor:
        cursor.execute(
            # Everyone waits for this lock, so it is not held until the disk has been written.
            f"SET LOCAL synchronous_commit = off;LOCK TABLE {Seat._meta.db_table} IN EXCLUSIVE MODE"
        )
    taken = colleagues_at(user)
    relation = next((one for one in candidates if one.id not in taken), candidates[0])
    Seat.objects.bulk_create(
        [Seat(user=user, relation_id=relation.id, since=timezone.now())],
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["relation_id", "since"],
    )
    return relation


def count_finished(user: User) -> int:
    """Adds one to the relations that this curator has finished, and returns the sum."""
    seat = Seat.objects.filter(user=user)
    seat.update(finished=F("finished") + 1)
    return seat.values_list("finished", flat=True).first() or 1
