from collections.abc import Callable
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse, reverse_lazy
from django.views.csrf import csrf_failure

from curation.actions import accounts, sign_ins
from curation.requests import curator
from curation.roles import Role, role_of
from curation.views.visitors import remember_browser, source_of

_THROTTLED = "throttled"


class ThrottledForm(AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        if not username or not self.cleaned_data.get("password"):
            return self.cleaned_data
        source = source_of(self.request, username)
        if wait := sign_ins.begin_attempt(username, source):
            message = f"Too many wrong passwords. Try again in {wait} second{pluralize(wait)}."
            raise ValidationError(message, _THROTTLED)
        cleaned = super().clean()
        sign_ins.forget_attempts(username, source)
        return cleaned


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = ThrottledForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "has_accounts": User.objects.exists()}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user().get_username())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error("__all__", _THROTTLED):
            response.status_code = 429
        return response


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/account.html"
    success_url = reverse_lazy("password")
    success_message = "Your password is changed, and other browsers are signed out."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "role": role_of(curator(self.request))}


def outdated_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in outdates the forms of other tabs, also those that ask to sign in."""
    if request.path == reverse("sign-in") and request.user.is_authenticated:
        if request.POST.get("username") == request.user.get_username():
            return HttpResponseRedirect(SignIn(request=request).get_success_url())
    return csrf_failure(request, reason)


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return _dead_link(request, "It could be used only once.")
    return _sign_up(request, "Create the administrator", token, accounts.create_administrator)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := accounts.invitation_with(token).first()):
        return _dead_link(request, "It is used, withdrawn or expired. Ask for a new one.")
    heading = f"Join as {Role(invitation.role).label.lower()}"
    return _sign_up(request, heading, token, accounts.accept_invitation)


def _sign_up(
    request: HttpRequest,
    heading: str,
    token: str,
    create: "Callable[[str, UserCreationForm[User]], User | None]",
) -> HttpResponse:
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if form.is_valid():
        if not (user := create(token, form)):
            return redirect("review")
        login(request, user)
        return remember_browser(redirect("review"), user.get_username())
    return render(request, "accounts/setup.html", {"form": form, "heading": heading})


def _dead_link(request: HttpRequest, message: str) -> HttpResponse:
    context = {"heading": "This link no longer works", "message": message}
    return render(request, "error.html", context, status=404)
