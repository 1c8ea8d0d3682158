from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from curation.actions.importing import TOO_LARGE
from curation.views.health import outage
from curation.views.requests import refusal, wants_fragment

Handler = Callable[[HttpRequest], HttpResponse]
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_OUTAGES = {
    "disk full": "The server's disk is full. Free some space, then try again.",
    "no database": "The database does not answer. Try again in a moment.",
}


def protect_pages(get_response: Handler) -> Handler:
    """No outside or inline code, and no stale page or fragment from the Back button."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        add_never_cache_headers(response)
        return response

    return middleware


def explain_outages(get_response: Handler) -> Handler:
    """In place of "Something went wrong"."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 500 or (cause := outage()) not in _OUTAGES:
            return response
        if wants_fragment(request):
            return refusal(_OUTAGES[cause], 503)
        context = {"heading": "Not available just now", "message": _OUTAGES[cause]}
        return HttpResponse(render_to_string("error.html", context), status=503)

    return middleware


def refuse_large_uploads(get_response: Handler) -> Handler:
    """Before anything reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > settings.PPI_LARGEST_UPLOAD:
            page = render_to_string("error.html", {"heading": "Too large", "message": TOO_LARGE})
            return HttpResponse(page, status=413)
        return get_response(request)

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if wants_fragment(request):  # a redirect would put the form inside the page
            return HttpResponse(
                "You are signed out. Reload the page to sign in.", "text/plain", 401
            )
        return super().handle_no_permission(request, view_func)
