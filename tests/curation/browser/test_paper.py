from playwright.sync_api import expect

from curation.models.papers import Paper
from curation.models.relations import Evidence

TEXT = "GRB2 binds SOS1. In 𝛼 cells, we purified MDM2. The guardian came down with it."


def test_a_paper_is_curated_without_the_mouse(imported, user, page_of):
    imported(TEXT, "The weather was fine.")
    page = page_of(user)
    paper = Evidence.objects.get().paper
    page.goto(f"/papers/{paper.id}/")
    expect(page.locator("#text .current").first).to_have_text("GRB2")
    page.keyboard.press("m")
    expect(page.get_by_label("Find a method")).to_be_focused()
    page.keyboard.type("y2h")
    expect(page.locator("[name=experiment_method]")).to_have_value("MI:0018")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("Fig. 2B\n")
    expect(page.get_by_role("heading", name="No pair is left")).to_be_visible()
    assert [(one["method"], one["figure"]) for one in Evidence.objects.get().experiments] == [
        ("MI:0018", "Fig. 2B")
    ]
    page.clock.fast_forward(1000)
    page.keyboard.press("d")
    expect(page.locator("#text")).to_contain_text("The weather")
    page.keyboard.press("u")
    expect(page.locator("#text")).to_contain_text("we purified")
    assert sorted(Paper.objects.values_list("progress", flat=True)) == ["started", "todo"]


def test_selecting_two_names_adds_their_pair(imported, user, page_of):
    imported(TEXT)
    page = page_of(user)
    page.goto(f"/papers/{Paper.objects.get().id}/")
    page.locator("#text mark", has_text="MDM2").click()
    last = page.locator("#text p[data-from]")
    last.evaluate("""paragraph => {
        const node = paragraph.lastChild, start = node.data.indexOf("guardian");
        getSelection().setBaseAndExtent(node, start - 1, node, start + 8);
        paragraph.click();
    }""")
    expect(page.locator("#places mark")).to_have_text(["MDM2", "guardian"])
    page.get_by_label("Search for the second protein").fill("P04637")
    page.get_by_label("The second name means").select_option("HGNC:11998")
    page.get_by_role("button", name="Add and accept").click()
    expect(page.locator("#text mark.current")).to_have_text(["MDM2", "guardian"])
    assert Evidence.objects.get(verdict="accepted").relation.a.symbol == "TP53"
