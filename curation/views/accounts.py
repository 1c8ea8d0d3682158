from collections.abc import Callable
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from curation.actions import accounts
from curation.roles import Role, role_of
from curation.views.requests import curator

_THROTTLED = "throttled"


class ThrottledForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        if not username or not self.cleaned_data.get("password"):
            return self.cleaned_data
        if not accounts.admit_attempt(username):
            wait = f"Too many wrong passwords. Try again in {accounts.ATTEMPT_MINUTES} minutes."
            raise ValidationError(wait, _THROTTLED)
        cleaned = super().clean()
        accounts.forget_attempts(username)
        return cleaned


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = ThrottledForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "has_accounts": User.objects.exists()}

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


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return _dead_link(request, "It could be used only once.")
    return _sign_up(request, "Create the administrator", token, accounts.create_administrator)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := accounts.invitation_with(token).first()):
        return _dead_link(request, "It has been used or has expired. Ask for a new one.")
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
        if user := create(token, form):
            login(request, user)
        return redirect("review")
    return render(request, "accounts/setup.html", {"form": form, "heading": heading})


def _dead_link(request: HttpRequest, message: str) -> HttpResponse:
    context = {"heading": "This link no longer works", "message": message}
    return render(request, "error.html", context, status=404)
