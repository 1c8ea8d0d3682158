"""What each account may do."""

from django.contrib.auth.models import User
from django.db import models

VIEWERS = "viewers"  # a group
ADMINISTRATORS_PAGES = {
    *("tiers", "drop-own-fcg", "learning", "load-table", "remove-table"),
    *("team", "invite", "revoke-invitation", "change-access", "voting-policy"),
}
CURATORS_PAGES = {"remove-known", "remove-import"}  # even to look at
EVERYONES_PAGES = {"sign-out", "password", "api-tokens", "gene-lists", "delete-gene-list"}


class Role(models.IntegerChoices):
    """Each may do all that the one before may."""

    VIEWER = 1
    CURATOR = 2
    ADMINISTRATOR = 3


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    models.prefetch_related_objects([user], "groups")  # asks once for each request
    is_viewer = any(group.name == VIEWERS for group in user.groups.all())
    return Role.VIEWER if is_viewer else Role.CURATOR


def role_needed(page: str | None, method: str | None) -> Role:
    if page in ADMINISTRATORS_PAGES:
        return Role.ADMINISTRATOR
    is_reading = method in ("GET", "HEAD") and page not in CURATORS_PAGES
    return Role.VIEWER if is_reading or page in EVERYONES_PAGES else Role.CURATOR
