"""Where an attempt to sign in comes from."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from curation.actions.sign_ins import KNOWN_BROWSER
from curation.digests import keyed_digest

_REMEMBERED_SECONDS = 365 * 24 * 3600


def source_of(request: HttpRequest, username: str) -> str:
    name, proof = _cookie_for(username)
    is_known = constant_time_compare(request.COOKIES.get(name, ""), proof)
    return KNOWN_BROWSER if is_known else _network(request)


def remember_browser(response: HttpResponse, username: str) -> HttpResponse:
    response.set_cookie(
        *_cookie_for(username),
        max_age=_REMEMBERED_SECONDS,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _cookie_for(username: str) -> tuple[str, str]:
    """Each account has its own, as colleagues share computers."""
    digest = keyed_digest("browser", username)
    return f"ppi_known_{digest[:8]}", digest[8:]


def _network(request: HttpRequest) -> str:
    """A proxy puts its client's address last. Whatever stands before that, the client wrote."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.PPI_URL else ""
    try:
        address = ip_address(forwarded.rpartition(",")[2].strip())
    except ValueError:
        return str(request.META.get("REMOTE_ADDR"))
    if isinstance(address, IPv6Address):  # one machine may use a whole network
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
