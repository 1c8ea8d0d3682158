"""What every endpoint shares: tokens, roles, and errors as JSON."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt

from curation.actions.tokens import use_token
from curation.roles import role_needed, role_of
from extraction.errors import UserError

View = Callable[..., HttpResponseBase]


def endpoint(method: str, parameters: Collection[str] = ()) -> Callable[[View], View]:
    """Cookies never count here, so there is no request to forge."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not (user := use_token(secret.strip())):
                wanted = "Send a valid token as 'Authorization: Bearer TOKEN'."
                return _error(401, wanted, {"WWW-Authenticate": "Bearer"})
            if request.method != method:
                return _error(405, f"Use {method}.", {"Allow": method})
            if role_of(user) < role_needed(None, method):
                return _error(403, "Only a curator can do this.")
            # A misspelt filter must not pass for no filter.
            if unknown := [name for name in request.GET if name not in parameters]:
                return _error(400, f"There is no parameter {unknown[0]!r}.")
            request.user = user
            try:
                return view(request, **arguments)
            except (UserError, SuspiciousOperation, MultiPartParserError) as problem:
                return _error(400, str(problem))
            except Http404 as problem:
                return _error(404, str(problem))

        return login_not_required(csrf_exempt(checked))

    return decorate


def _error(status: int, message: str, headers: dict[str, str] | None = None) -> JsonResponse:
    return JsonResponse({"error": message}, status=status, headers=headers)
