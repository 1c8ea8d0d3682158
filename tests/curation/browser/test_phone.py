from playwright.sync_api import expect

PHONE = {"width": 375, "height": 600}


def test_after_a_vote_the_next_relation_starts_in_view(imported, user, page_of):
    imported(
        *(f"{pair} in {n} cells." for pair in ("GRB2 binds SOS1", "MDM2 binds TP53") for n in "234")
    )
    page = page_of(user)
    page.set_viewport_size(PHONE)
    first = page.locator("h1").inner_text()
    accept = page.get_by_role("button", name="Accept").last
    accept.scroll_into_view_if_needed()
    expect(page.locator("h1")).not_to_be_in_viewport()
    accept.click()
    expect(page.locator("h1")).not_to_have_text(first)
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()


def test_stacked_cells_show_their_headings(admin_user, page_of):
    page = page_of(admin_user)
    page.set_viewport_size(PHONE)
    page.goto("/tiers/")
    heading = "cell => getComputedStyle(cell, '::before').content"
    assert page.locator("td.number").first.evaluate(heading) == '"Share of all interactions found"'
