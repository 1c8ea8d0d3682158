"""Slows whoever guesses a password, without keeping its owner out."""

import math
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from curation.digests import keyed_digest
from curation.locks import Lock, hold_until_commit
from curation.models.teams import SignInAttempt

# The source of all browsers in which the account has signed in before. Others go by address.
KNOWN_BROWSER = "known browser"
_FREE_FROM_ONE_SOURCE, _FREE_FROM_ALL = 5, 50
_FIRST_PAUSE, _LONGEST_PAUSE = 10, 300  # seconds
_REMEMBERED = timedelta(hours=1)


@transaction.atomic
def begin_attempt(username: str, source: str) -> int:
    """The seconds left to wait. With none, it is counted as failed until it is forgotten."""
    hold_until_commit(Lock.FIRST_ACCOUNT)  # so that attempts made at once are all counted
    SignInAttempt.objects.filter(created__lt=timezone.now() - _REMEMBERED).delete()
    fields = _fields(username, source)
    wait = _wait(SignInAttempt.objects.filter(**fields), _FREE_FROM_ONE_SOURCE)
    if source != KNOWN_BROWSER:  # a guesser may have many addresses
        from_all = SignInAttempt.objects.filter(digest=fields["digest"])
        wait = max(wait, _wait(from_all, _FREE_FROM_ALL))
    if not wait:
        SignInAttempt.objects.create(**fields)
    return wait


def forget_attempts(username: str, source: str) -> None:
    SignInAttempt.objects.filter(**_fields(username, source)).delete()


def _fields(username: str, source: str) -> dict[str, str]:
    return {"digest": keyed_digest("sign-in", username), "source": keyed_digest("source", source)}


def _wait(failures: QuerySet[SignInAttempt], free: int) -> int:
    """Each failure beyond the free ones doubles the pause."""
    count, last = failures.aggregate(Count("id"), Max("created")).values()
    if count < free:
        return 0
    pause = min(_FIRST_PAUSE * 2 ** (count - free), _LONGEST_PAUSE)
    return max(0, math.ceil(pause - (timezone.now() - last).total_seconds()))
