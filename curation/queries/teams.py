"""How the team votes, and who is at work where."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from curation.models.teams import BlindVoting, Seat

_SEAT_IS_KEPT = timedelta(minutes=5)
_SEATS = Seat.objects.values_list("relation_id", "user__username")


def blind_since() -> datetime | None:
    """None while one vote decides."""
    return BlindVoting.objects.values_list("since", flat=True).first()


def colleagues_at(user: User) -> dict[int, str]:
    """The relations that others have just opened, each with a name."""
    return dict(_SEATS.filter(~Q(user=user), since__gt=timezone.now() - _SEAT_IS_KEPT))
