import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from curation.actions.accounts import setup_token
from curation.urls import urlpatterns

PUBLIC = {"sign-in", "setup", "join", "health"}
# The API checks its own tokens.
GUARDED = [
    route
    for route in urlpatterns
    if route.name not in PUBLIC
    and (getattr(route.callback, "login_required", True) or not route.name.startswith("api-"))
]
PASSWORD = "a long pass phrase"
ACCOUNT = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}


@pytest.mark.parametrize("route", GUARDED, ids=str)
def test_every_other_page_needs_a_login(db, client, route):
    url = "/" + re.sub("<.*?>", "1", str(route.pattern))
    for response in (client.get(url), client.post(url)):
        assert (response.status_code, response.url.startswith("/sign-in/")) == (302, True)
    assert client.post(url, headers={"HX-Request": "true"}).status_code == 401


def test_the_setup_link_works_once(db, client):
    link = reverse("setup", args=[setup_token()])
    assert client.post(reverse("setup", args=["0" * 32]), ACCOUNT).status_code == 404
    weak = {**ACCOUNT, "password1": "password", "password2": "password"}
    assert "too common" in client.post(link, weak).text
    assert client.post(link, ACCOUNT, follow=True).status_code == 200
    assert Client().post(link, {**ACCOUNT, "username": "second"}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("admin", True)]


def test_only_an_administrator_chooses_tiers(signed_in, admin_client):
    assert signed_in.post("/tiers/", {"tiers": "paths"}).status_code == 403
    page = admin_client.post("/tiers/", {"tiers": ["paths", "sst"]}, follow=True)
    assert page.context["round"].tiers == ["rules", "paths"]


def test_writes_need_the_csrf_token(user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    assert client.post("/samples/add/").status_code == 403


def test_health_waits_for_a_worker(db, client):
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "no worker")


def test_the_migrations_are_up_to_date(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
