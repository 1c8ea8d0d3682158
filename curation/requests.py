"""Reading requests, and turning them down."""

from typing import TypeVar, cast

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

Row = TypeVar("Row")


def curator(request: HttpRequest) -> User:
    """The middleware has already turned anonymous visitors away."""
    return cast(User, request.user)


def found(row: Row | None) -> Row:
    if row is None:
        raise Http404
    return row


def wants_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def whole_number(values: QueryDict, name: str) -> int:
    """0 for anything that is not one."""
    value = values.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 18 else 0


def typed(values: QueryDict, name: str) -> str:
    return values.get(name, "").replace("\0", "").strip()[:100]


def refusal(reason: object, status: int = 400) -> HttpResponse:
    """The page shows plain text as the reason why something was not saved."""
    return HttpResponse(str(reason), "text/plain; charset=utf-8", status)


def ask_before_removing(
    request: HttpRequest, thing: str, consequences: list[str], back: str
) -> HttpResponse:
    """Its form posts to the same address."""
    context = {"question": f"Remove {thing}?", "consequences": consequences, "back": back}
    return render(request, "confirm.html", context)
