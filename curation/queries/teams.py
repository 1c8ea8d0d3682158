"""How the team votes, and who is at work where."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models.functions import Now

from curation.models.teams import Assignment, BlindVoting
from curation.queries.precompiled import Given, Precompiled

_ASSIGNMENT_LASTS = timedelta(minutes=5)
_BLIND_SINCE = Precompiled(BlindVoting.objects.values_list("since", flat=True))
_COLLEAGUES = Precompiled(
    Assignment.objects.filter(since__gt=Now() - _ASSIGNMENT_LASTS)
    .exclude(user=Given("user"))
    .values_list("relation_id", "user__username")
)


def blind_since() -> datetime | None:
    """None while one vote decides."""
    return _BLIND_SINCE.first()


def colleagues_at(user: User) -> dict[int, str]:
    """The relations that others have just opened, each with a name."""
    return dict(_COLLEAGUES.all(user=user.id))
