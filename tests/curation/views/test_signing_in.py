from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from curation.models.teams import SignInAttempt

RIGHT = "password"


def sign_in(password, client=None, address="192.0.2.1", username="admin", **headers):
    account = {"username": username, "password": password}
    return (client or Client()).post("/sign-in/", account, REMOTE_ADDR=address, headers=headers)


def statuses(passwords, **options):
    return [sign_in(password, **options).status_code for password in passwords]


def let_pass(seconds):
    SignInAttempt.objects.update(created=F("created") - timedelta(seconds=seconds))


@pytest.fixture
def known_browser(admin_user):
    client = Client()
    sign_in(RIGHT, client)
    client.post("/sign-out/")
    return client


def test_a_guessers_pauses_grow_and_hide_the_right_password(admin_user):
    assert statuses(["wrong"] * 5) == [200] * 5
    for pause in (10, 20, 40, 80, 160, 300, 300):
        let_pass(pause - 5)
        assert statuses(["wrong", RIGHT]) == [429, 429]
        let_pass(5)
        assert statuses(["wrong"]) == [200]
    let_pass(300)
    assert statuses([RIGHT, "wrong", RIGHT]) == [302, 200, 302]


def test_the_owner_signs_in_elsewhere_or_in_a_known_browser(known_browser):
    assert statuses(["wrong"] * 6)[-1] == 429
    assert (
        statuses([RIGHT], address="192.0.2.2") == statuses([RIGHT], client=known_browser) == [302]
    )
    assert statuses(["wrong"]) == [429]


def test_many_addresses_are_slowed_together_but_not_the_known_browser(known_browser):
    guesses = [sign_in("wrong", address=f"192.0.2.{number}").status_code for number in range(51)]
    assert guesses == [200] * 50 + [429]
    assert statuses([RIGHT], client=known_browser) == [302]


def test_a_known_browser_is_slowed_too_and_is_known_to_one_account(known_browser, user):
    assert statuses(["wrong"] * 6, client=known_browser)[-1] == 429
    assert statuses(["wrong"] * 6, username="curator")[-1] == 429
    assert statuses(["wrong"], username="curator", client=known_browser) == [429]


@pytest.mark.parametrize(
    ("url", "forwarded", "last"),
    [
        ("", "192.0.2.{}", 429),
        ("https://ppi.example.org", "192.0.2.{}", 200),
        ("https://ppi.example.org", "192.0.2.{}, 198.51.100.1", 429),
        ("https://ppi.example.org", "2001:db8::{}", 429),
        ("https://ppi.example.org", "::ffff:192.0.2.{}", 200),
        ("https://ppi.example.org", "nonsense {}", 429),
    ],
)
def test_only_the_proxy_names_the_address(admin_user, settings, url, forwarded, last):
    settings.PPI_URL = url
    answers = [sign_in("wrong", x_forwarded_for=forwarded.format(number)) for number in range(6)]
    assert answers[-1].status_code == last


@pytest.mark.parametrize(
    ("referer", "page"),
    [
        ("http://testserver/team/", "/team/"),
        ("http://testserver/names/tables/", "/"),  # a form that came back with errors
        ("https://other.example.org/team/", "/"),
        ("", "/"),
    ],
)
def test_signing_in_after_a_form_leads_to_a_page(admin_user, referer, page):
    client = Client(headers={"Accept": "text/html"})
    asked = client.post("/team/invitations/", headers={"Referer": referer}, follow=True)
    form = {"username": "admin", "password": RIGHT, "next": asked.context["next"]}
    landed = client.post("/sign-in/", form, follow=True)
    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, page)
    assert "nothing was saved" in landed.text


def test_an_outdated_sign_in_form_does_not_pass_for_another_account(admin_user, user):
    client = Client(enforce_csrf_checks=True)
    assert sign_in(RIGHT, client).status_code == 403
    client.force_login(user)
    assert "out of date" in sign_in(RIGHT, client).text
