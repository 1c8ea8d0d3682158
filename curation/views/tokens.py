"""An account's own tokens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from curation.actions.tokens import create_token, revoke_token, tokens_of
from curation.digests import new_form_key
from curation.requests import curator, typed, whole_number


@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user, form = curator(request), request.POST
    if request.method != "POST":
        secret = request.session.pop("token", "")
        context = {"secret": secret, "tokens": tokens_of(user), "form_key": new_form_key()}
        return render(request, "api/tokens.html", context)
    if "revoke" in form:
        revoke_token(user, whole_number(form, "revoke"))
    else:
        request.session["token"] = create_token(user, typed(form, "name"), typed(form, "form_key"))
    return redirect("api-tokens")
