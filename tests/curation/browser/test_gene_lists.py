from playwright.sync_api import expect

from curation.models.gene_lists import GeneList
from tests.curation.browser.test_accessibility import LONG, faults, lengthen_names


def test_pasting_exploring_and_merging(imported, admin_user, page_of):
    imported(
        "YAP1 binds TEAD4.",
        "YAP1 binds TEAD. LATS1 phosphorylates YAP1. STAT3 forms a homodimer.",
        "In mice, mouse Yap1 binds TEAD.",
        {"pmid": "11", "abstract": "Nothing binds here."},
    )
    page = page_of(admin_user)
    page.get_by_role("switch").click()
    expect(page.locator("#relations .beside")).to_have_count(1)
    page.get_by_role("searchbox").fill("YAP TEAD")
    page.keyboard.press("Enter")
    expect(page.locator("#relations li")).to_have_count(2)
    page.get_by_text("Filters", exact=True).click()
    found = faults(page)
    page.get_by_role("switch").click()
    expect(page.locator("#relations li")).to_have_count(3)
    page.get_by_role("searchbox").fill("11")
    page.keyboard.press("Enter")
    page.wait_for_url("**/papers/*/")

    page.go_back()
    page.get_by_role("link", name="Gene lists").click()
    page.get_by_label("Genes or proteins").fill(f"YAP, TEAD4, LATS1, STAT3, 1-Mar, {LONG}")
    page.get_by_role("button", name="Find their interactions").click()
    expect(page.locator("#unknown")).to_contain_text(LONG)
    dot, address = page.locator(".node", has_text="LATS1").locator("circle"), page.url
    line = page.locator(".edge", has_text="LATS1").locator(".target")
    dot.hover()
    expect(page.locator(".node.near")).to_have_count(2)
    before, box = line.get_attribute("d"), dot.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 50, box["y"] + 30, steps=3)
    page.mouse.up()
    assert (line.get_attribute("d") != before, page.url) == (True, address)
    page.get_by_role("button", name="Zoom out").click()
    assert dot.bounding_box()["width"] < box["width"]
    dot.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("LATS1")

    partners = page.url
    lengthen_names(admin_user)
    GeneList.objects.update(name=LONG)
    merged = f"{address}?merge=yes&reach=touching"
    for url in ("/lists/", f"{address}delete/", f"{partners}&merge=yes", merged):
        page.goto(url)
        found += faults(page)
    page.emulate_media(color_scheme="dark")
    found += faults(page)
    assert not found, "\n".join(map(str, found))
