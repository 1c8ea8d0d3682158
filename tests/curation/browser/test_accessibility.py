from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from curation.actions.accounts import invite
from curation.actions.voting import vote_on_evidence
from curation.models.relations import Verdict
from curation.roles import Role

TABLET, LAPTOP = {"width": 768, "height": 1024}, {"width": 1280, "height": 720}
PAGES = "imports names evaluation export known tiers team account api api/tokens sign-in nowhere"


def faults(page):
    """What axe-core finds serious, and sideways scrolling at either width."""
    found = [
        (page.url, violation["id"], violation["nodes"][0]["html"][:200])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    for size in (TABLET, LAPTOP):
        page.set_viewport_size(size)
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            found.append((page.url, "too wide", size))
    return found


def test_every_page_and_dialog(imported, relation, user, admin_user, page_of):
    job = imported("GRB2 binds SOS1. GRB2 does not bind SOS1. MDM2 binds TP53. BCL2 binds BAX.")
    disputed = relation("GRB2", "SOS1").evidence.get(claim="asserted")
    vote_on_evidence(user, disputed, Verdict.ACCEPTED)
    vote_on_evidence(admin_user, disputed, Verdict.REJECTED)
    vote_on_evidence(user, relation("MDM2", "TP53").evidence.get(), Verdict.ACCEPTED)
    page, found = page_of(admin_user), []
    for path in (
        *PAGES.split(),
        f"join/{invite(admin_user, Role.VIEWER)}",
        f"imports/{job.id}",
        f"proteins/{disputed.relation.a_id}",
        f"abstracts/{disputed.abstract_id}",
    ):
        page.goto(f"/{path}/")
        found += faults(page)
    page.get_by_role("button", name="Add an interaction").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    found += faults(page)

    page.goto("/?status=disputed")
    page.keyboard.type("oh")
    expect(page.locator(".history")).to_contain_text("rejected")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += faults(page)
    for key in "?ec":
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        found += faults(page)
        page.keyboard.press("Escape")
    assert found == []
