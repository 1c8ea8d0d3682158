from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from curation.exports.responses import finish_before_sending
from curation.requests import refusal, wants_fragment
from curation.uploads import TOO_LARGE
from curation.views.health import outage

Handler = Callable[[HttpRequest], HttpResponse]
AnyHandler = Callable[[HttpRequest], HttpResponseBase]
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


def finish_downloads(get_response: AnyHandler) -> AnyHandler:
    """A stream shows that it broke only by a missing last chunk, which a proxy may not pass on."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_direct = not settings.PPI_URL and request.META["SERVER_PROTOCOL"] == "HTTP/1.1"
        if isinstance(response, StreamingHttpResponse) and not is_direct:
            finish_before_sending(response)
        return response

    return middleware


def leave_form_addresses(get_response: Handler) -> Handler:
    """A form's address is no page, but browsers come back to it, as after signing in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_visit = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        return redirect("review") if is_visit and response.status_code == 405 else response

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
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        if request.path != reverse("sign-out"):
            messages.warning(request, "You were signed out, so nothing was saved. Try again.")
        # Back to the form's page. Signing in follows only an address of this site.
        return redirect_to_login(request.headers.get("Referer", ""))
