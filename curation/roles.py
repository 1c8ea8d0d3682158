"""What each account may do, and the one check that guards every page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern

from curation.requests import curator, refusal, wants_fragment

VIEWERS = "viewers"  # a group
ADMINISTRATORS_PAGES = {
    *("tiers", "counts", "learning", "load-table", "remove-table"),
    *("team", "invite", "revoke-invitation", "change-access", "voting-policy"),
}
CURATORS_PAGES = {"remove-known", "remove-import"}  # even to look at
OWN_ACCOUNT_PAGES = {"sign-out", "password", "api-tokens"}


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
    return Role.VIEWER if is_reading or page in OWN_ACCOUNT_PAGES else Role.CURATOR


def guarded(route: URLPattern) -> URLPattern:
    """Routes that need no login are left as they are."""
    view: Callable[..., HttpResponseBase] = route.callback
    if not getattr(view, "login_required", True):
        return route

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        needed = role_needed(route.name, request.method)
        if needed == Role.VIEWER or role_of(curator(request)) >= needed:
            return view(request, **arguments)
        return _not_allowed(request, needed)

    return URLPattern(route.pattern, checked, route.default_args, route.name)


def _not_allowed(request: HttpRequest, needed: Role) -> HttpResponse:
    message = f"Only {'a curator' if needed == Role.CURATOR else 'an administrator'} can do this."
    if wants_fragment(request):
        return refusal(message, 403)
    return render(request, "error.html", {"heading": "Not allowed", "message": message}, status=403)
