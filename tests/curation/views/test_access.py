import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from curation.actions.accounts import change_access, setup_token
from curation.models.teams import Invitation
from curation.roles import Role, role_of
from curation.urls import urlpatterns

PUBLIC = {"sign-in", "setup", "join", "health"}
# The API checks its own tokens.
GUARDED = [
    route
    for route in urlpatterns
    if route.name not in PUBLIC
    and (getattr(route.callback, "login_required", True) or not route.name.startswith("api-"))
]
FOR_ADMINISTRATORS = ("tiers/", "names/tables/", "team/")
FOR_EVERY_ROLE = ("sign-out/", "account/", "api/tokens/", "lists/", "lists/0/delete/")
PASSWORD = "a long pass phrase"
ACCOUNT = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}


@pytest.mark.parametrize("route", GUARDED, ids=str)
def test_every_other_page_needs_a_login(db, client, route):
    url = "/" + re.sub("<.*?>", "1", str(route.pattern))
    for response in (client.get(url), client.post(url)):
        assert (response.status_code, response.url.startswith("/sign-in/")) == (302, True)
    assert client.post(url, headers={"HX-Request": "true"}).status_code == 401


@pytest.mark.parametrize("role", Role)
def test_every_page_admits_only_its_roles(client, user, admin_user, role):
    change_access(user, role)
    for route in GUARDED:
        path = re.sub("<.*?>", "0", str(route.pattern))
        for method in ("get", "post"):
            client.force_login(user)
            is_reading = method == "get" and not path.endswith("0/remove/")
            needed = Role.VIEWER if is_reading or path in FOR_EVERY_ROLE else Role.CURATOR
            needed = Role.ADMINISTRATOR if path.startswith(FOR_ADMINISTRATORS) else needed
            status = getattr(client, method)(f"/{path}").status_code
            assert (status == 403) == (role < needed), (method, path)


def test_a_viewer_is_offered_no_way_to_write(signed_in, user, admin_user, imported):
    job = imported("GRB2 binds SOS1.")
    change_access(user, Role.VIEWER)
    for url in (
        "/",
        "/names/",
        "/evaluation/",
        "/papers/",
        f"/papers/{job.abstracts.get().paper_id}/",
    ):
        page = signed_in.get(url).text
        assert ("hx-post" in page, page.count('method="post"')) == (False, 1), url


def test_an_invitation_gives_its_role_once_and_expires(admin_client):
    def link():
        page = admin_client.post("/team/invitations/", {"role": "viewer"}, follow=True)
        return page.context["link"]

    first, second = link(), link()
    assert "already exists" in Client().post(first, ACCOUNT).text
    assert Client().post(first, {**ACCOUNT, "username": "new"}).status_code == 302
    assert role_of(User.objects.get(username="new")) == Role.VIEWER
    assert Client().get(first).status_code == 404
    assert Client().get(second).status_code == 200
    Invitation.objects.update(expires=F("expires") - timedelta(days=7))
    assert Client().get(second).status_code == 404


def test_access_can_be_taken_from_all_but_the_last_administrator(admin_client, admin_user, user):
    member = Client()
    member.force_login(user)
    for account in (user, admin_user):
        page = admin_client.post(f"/team/members/{account.id}/", {"role": "none"}, follow=True)
    assert "There has to be an administrator" in page.text
    assert member.get("/").status_code == 302


def test_changing_the_password(admin_client):
    change = {"old_password": "password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert "is changed" in admin_client.post("/account/", change, follow=True).text
    for password, status in (("password", 200), (PASSWORD, 302)):
        answer = Client().post("/sign-in/", {"username": "admin", "password": password})
        assert answer.status_code == status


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
    assert page.context["choice"].tiers == ["rules", "paths"]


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
