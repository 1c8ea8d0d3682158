import re
import time
from itertools import combinations, islice

import pytest
from playwright.sync_api import expect

from curation.actions.voting_policy import require_two_votes
from curation.models.relations import Evidence, Relation
from curation.models.votes import Vote

SYMBOLS = "GRB2 SOS1 MDM2 TP53 JAK2 STAT3 BCL2 CDK4 SMAD2 BRCA1 EGFR".split()


def pairs(count):
    return [f"{a} binds {b}." for a, b in islice(combinations(SYMBOLS, 2), count)]


def press(page, key):
    """After time enough to read, and until the answer is on screen."""
    before = page.query_selector("main")
    page.clock.fast_forward(1000)
    page.keyboard.press(key)
    page.wait_for_function("main => !main.isConnected", arg=before)


def test_fifty_relations_without_the_mouse(imported, user, page_of):
    imported(*pairs(50))
    page, keys, pressed = page_of(user), {}, []
    while page.locator(".card").count():
        shown = int(re.search(r"\d+", page.locator(".card .row").get_attribute("hx-vals"))[0])
        # The audit may draw the sentence of a relation that was rejected unread.
        pressed.append(keys.setdefault(shown, "aarx5"[len(keys) % 5]))
        press(page, pressed[-1])
    expected = {shown: "accepted" if key == "a" else "rejected" for shown, key in keys.items()}
    assert (dict(Relation.objects.values_list("id", "status")), len(keys)) == (expected, 50)
    assert Vote.objects.count() == len(pressed)
    assert Vote.objects.filter(reason="indirect").count() == 10
    expect(page.locator("h1")).to_have_text("Nothing is waiting for review")


def test_fast_typing_votes_once_and_forms_take_the_keyboard(imported, user, page_of):
    imported(*pairs(3))
    page, held = page_of(user), []
    page.wait_for_load_state("networkidle")
    page.clock.pause_at(time.time() + 60)
    page.clock.fast_forward(1000)  # time enough to read
    page.route("**/vote/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/vote/*"):
        page.keyboard.type("aar")  # while the first is under way
    page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("footer")).to_contain_text("accepted")
    page.keyboard.press("a")  # and the moment that the next is shown
    expect(page.get_by_role("alert")).to_contain_text("not counted")
    assert Vote.objects.count() == 1

    page.clock.resume()
    page.keyboard.press("e")
    expect(page.get_by_label("Note", exact=True)).to_be_focused()
    page.keyboard.type("a weak one")
    for key in (*["Tab"] * 4, *"neg", "Tab"):
        page.keyboard.press(key)
    press(page, "Enter")
    assert Vote.objects.values_list("note", "reason").last() == ("a weak one", "negated")
    press(page, "s")
    press(page, "u")
    page.keyboard.press("h")
    expect(page.locator(".history")).to_contain_text("undid “unsure”")


def test_two_curators_at_once(imported, user, admin_user, page_of):
    imported(*pairs(2))
    require_two_votes(True)
    one, other = page_of(user), page_of(admin_user)
    first, second = (page.locator("h1").inner_text() for page in (one, other))
    assert first != second
    press(one, "a")
    expect(one.locator("main")).to_contain_text("admin is looking at this relation too")
    press(other, "a")
    expect(other.locator("h1")).to_have_text(first)
    expect(other.locator(".votes")).to_have_count(0)
    press(one, "a")
    press(other, "r")
    assert sorted(Relation.objects.values_list("status", flat=True)) == ["accepted", "disputed"]

    other.get_by_role("link", name="Disputed").click()
    expect(other.locator(".votes")).to_contain_text("curator: accepted")
    press(other, "r")
    assert Evidence.objects.get(is_ruled=True).relation.status == "rejected"


def test_the_history_opens_in_view(imported, user, page_of):
    imported(*(f"GRB2 binds SOS1 in {number} cells." for number in range(4)))
    page = page_of(user)
    page.keyboard.press("h")
    expect(page.get_by_text("No votes to show")).to_be_in_viewport(ratio=0.9)


def refused(page, key):
    page.clock.fast_forward(1000)
    page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("out of view")
    expect(page.locator(".card.current .sentence")).to_be_in_viewport(ratio=0.9)
    assert not Vote.objects.exists()
    return page.locator(".card.current .sentence").inner_text()


@pytest.mark.parametrize("scrolling", ["h", "End"])
def test_a_key_does_not_vote_on_what_has_scrolled_away(imported, user, page_of, scrolling):
    imported(*(f"GRB2 binds SOS1 in {number} cells." for number in range(4)))
    page = page_of(user)
    first = page.locator(".sentence").first
    first.click()
    page.keyboard.press(scrolling)
    expect(first).not_to_be_in_viewport()
    page.wait_for_timeout(300)  # scrolling is smooth
    marked = refused(page, "a")
    press(page, "a")
    assert Vote.objects.get().evidence.sentence == marked


def test_a_key_does_not_vote_in_a_folded_section(imported, user, page_of):
    imported("MDM2 binds TP53.", "In mice, Mdm2 binds p53.")
    page = page_of(user)
    own, section = page.locator(".sentence").inner_text(), page.locator(".orthologous > summary")
    section.click()
    expect(page.locator(".card")).to_have_count(2)
    page.keyboard.press("j")
    section.click()
    assert refused(page, "a") == own
    page.keyboard.press("j")
    press(page, "a")
    assert Vote.objects.get().evidence.sentence == own


def test_back_after_a_correction_leads_to_the_sentence(imported, user, page_of):
    imported("SOS1 binds p150.")
    page = page_of(user)
    page.goto(f"/relations/{Relation.objects.get().id}/")
    page.keyboard.press("c")
    page.get_by_label("p150").check()
    expect(page.get_by_label("It means")).to_have_value("p150")
    page.get_by_label("It means").fill("PIK3R1")
    page.locator("[value='HGNC:8979']").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_contain_text("PIK3R1")
    page.go_back()
    expect(page.locator("main")).to_contain_text("They now stand under this pair")
    expect(page.locator("h1")).to_contain_text("PIK3R1")
    press(page, "u")
    expect(page.locator("h1")).to_contain_text("p150")
