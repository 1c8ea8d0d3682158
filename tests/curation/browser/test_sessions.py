from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from curation.models.teams import Invitation
from curation.models.tokens import Token


def sign_in(page):
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.get_by_role("button", name="Sign in").click()


def test_signing_in_again_leads_back_to_the_page(admin_user, page_of):
    page = page_of(admin_user)
    page.goto("/team/")
    Session.objects.all().delete()
    page.get_by_role("button", name="Make a link").click()
    sign_in(page)
    expect(page.locator("h1")).to_have_text("Team", timeout=5000)
    expect(page.get_by_role("status")).to_contain_text("nothing was saved")

    with page.context.expect_page() as opened:
        page.evaluate("window.open('/names/')")
    for step in (lambda tab: tab.get_by_role("button", name="Sign out").click(), sign_in):
        for tab in (page, opened.value):
            with tab.expect_navigation():
                step(tab)
    expect(opened.value.locator("h1")).to_have_text("Names", timeout=5000)
    expect(opened.value.get_by_role("status")).to_have_count(0)


def test_a_double_click_and_a_reload_make_one(admin_user, page_of):
    page = page_of(admin_user)
    for path, field, button, model in (
        ("/api/tokens/", "What it is for", "Make a token", Token),
        ("/team/", "Who it is for", "Make a link", Invitation),
    ):
        page.goto(path)
        page.get_by_label(field).fill("Twice")
        page.get_by_role("button", name=button).dblclick(delay=20)
        expect(page.locator("input[readonly]")).to_be_visible()
        page.reload()
        assert model.objects.count() == 1
