"""The one check that guards every page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern

from curation.requests import curator, refusal, wants_fragment
from curation.roles import Role, role_needed, role_of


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
