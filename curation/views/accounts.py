from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from curation.actions.accounts import create_administrator, is_setup_token


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "has_accounts": User.objects.exists()}


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        context = {"heading": "This link no longer works", "message": "It could be used only once."}
        return render(request, "error.html", context, status=404)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if form.is_valid():
        if user := create_administrator(token, form):
            login(request, user)
        return redirect("review")
    return render(request, "accounts/setup.html", {"form": form})
