import io
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from curation.actions.accounts import invite
from curation.actions.tokens import create_token
from curation.actions.votes import vote_on_evidence
from curation.jobs.known_files import load_known_file
from curation.models.imports import Import
from curation.models.papers import Abstract
from curation.models.proteins import Protein
from curation.models.relations import Verdict
from curation.roles import Role
from tests.curation.known.test_known import BIOGRID

WIDTHS = (320, 375, 600, 768, 1280)
MISFITS = Path(__file__).with_name("misfits.js").read_text()
LONG = "a_name_that_is_far_too_long_for_any_line_and_has_no_place_to_break"
PAGES = (
    "papers imports names evaluation export known tiers team account api api/tokens sign-in nowhere"
)


def faults(page):
    """What axe-core finds serious, and what does not fit at some width."""
    found = [
        (page.url, violation["id"], violation["nodes"][0]["html"][:200])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 720})
        found += [(page.url, width, misfit) for misfit in page.evaluate(MISFITS)]
    return found


def faults_of_dialogs(page, keys):
    for key in keys:
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        yield from faults(page)
        page.keyboard.press("Escape")


def lengthen_names(user):
    Protein.objects.update(symbol=LONG, name=LONG)
    Import.objects.update(name=LONG)
    Abstract.objects.update(journal=LONG)
    create_token(user, LONG)
    load_known_file(user, LONG, io.BytesIO(BIOGRID.encode()))
    user.username = LONG
    user.save()


def test_every_page_and_dialog(imported, relation, user, admin_user, page_of):
    job = imported("GRB2 binds SOS1. GRB2 does not bind SOS1. MDM2 binds TP53. BCL2 binds BAX.")
    disputed = relation("GRB2", "SOS1").evidence.get(claim="asserted")
    vote_on_evidence(user, disputed, Verdict.ACCEPTED)
    vote_on_evidence(admin_user, disputed, Verdict.REJECTED)
    vote_on_evidence(user, relation("MDM2", "TP53").evidence.get(), Verdict.ACCEPTED)
    lengthen_names(admin_user)
    link = invite(admin_user, Role.VIEWER, LONG)
    page, found = page_of(admin_user), []
    for path in (
        *PAGES.split(),
        f"join/{link}",
        f"imports/{job.id}",
        f"proteins/{disputed.relation.a_id}",
        f"papers/{disputed.paper_id}",
    ):
        page.goto(f"/{path}/")
        found += faults(page)
    found += faults_of_dialogs(page, "+wg")

    page.goto("/?status=disputed")
    page.keyboard.type("oh")
    expect(page.locator(".history")).to_contain_text("rejected")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += faults(page)
    found += faults_of_dialogs(page, "?ecm")
    assert not found, "\n".join(map(str, found))
