"""An account's own tokens, and the description of the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from curation.actions.tokens import create_token, revoke_token
from curation.api.openapi import DOCUMENT
from curation.models.tokens import Token
from curation.views.requests import curator, typed, whole_number


@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = curator(request), ""
    if "revoke" in request.POST:
        revoke_token(user, whole_number(request.POST, "revoke"))
        return redirect("api-tokens")
    if request.method == "POST":
        secret = create_token(user, typed(request.POST, "name"))
    context = {"secret": secret, "tokens": Token.objects.filter(user=user).order_by("-id")}
    return render(request, "api/tokens.html", context)


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {"document": DOCUMENT})
