"""How the team votes, and who is at work where."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models.functions import Now

from curation.models.teams import Assignment, BlindVoting

ASSIGNMENT_LASTS = timedelta(minutes=5)


def blind_since() -> datetime | None:
    """None while one vote decides."""
    return BlindVoting.objects.values_list("since", flat=True).first()


def colleagues_at(user: User) -> dict[int, str]:
    """The relations that others have just opened, each with a name."""
    others = Assignment.objects.filter(since__gt=Now() - ASSIGNMENT_LASTS).exclude(user=user)
    return dict(others.values_list("relation_id", "user__username"))
