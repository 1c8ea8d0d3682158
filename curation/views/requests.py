"""Reading requests."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict


def curator(request: HttpRequest) -> User:
    """The middleware has already turned anonymous visitors away."""
    return cast(User, request.user)


def wants_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def whole_number(values: QueryDict, name: str) -> int:
    """0 for anything that is not one."""
    value = values.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 18 else 0


def typed(values: QueryDict, name: str) -> str:
    return values.get(name, "").replace("\0", "").strip()[:100]
