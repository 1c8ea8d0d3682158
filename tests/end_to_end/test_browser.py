import csv
import gzip
import re

from playwright.sync_api import expect

ABSTRACTS = (
    "GRB2 binds SOS1. KRAS does not bind PTEN.",
    "We saw an interaction between GRB2 and SOS1. STAT3 is phosphorylated by JAK2.",
)
XML = "<PubmedArticleSet>{}</PubmedArticleSet>".format(
    "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>A test."
        f"</ArticleTitle><Abstract><AbstractText>{text}</AbstractText></Abstract></Article>"
        "</MedlineCitation></PubmedArticle>"
        for pmid, text in enumerate(ABSTRACTS, 1)
    )
)


def test_from_first_start_to_export(browser, installation):
    def vote(key):
        page.clock.fast_forward(1000)  # the time to read the sentence
        page.keyboard.press(key)

    page = browser.new_page()
    page.clock.install()
    installation.serve()
    complaints, requests = [], []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.on("request", lambda request: requests.append(request.url))
    heading, status = page.locator("h1"), page.locator("footer [role=status]")

    page.goto(installation.printed(r"http\S+/setup/\S+"))
    page.get_by_label("Username").fill("admin")
    for field in page.locator("[type=password]").all():
        field.fill("a long pass phrase")
    page.get_by_role("button", name="Create account").click()

    page.get_by_role("button", name="Try the samples").click()
    expect(heading).to_have_text("TP53 – MDM2")
    page.get_by_role("button", name="Remove samples").click()

    page.get_by_role("link", name="Import papers").click()
    upload = {
        "name": "a.xml.gz",
        "mimeType": "application/gzip",
        "buffer": gzip.compress(XML.encode()),
    }
    page.get_by_label("Upload files").set_input_files(upload)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#imports")).to_contain_text(re.compile(r"2 imported\s+Done"))

    page.locator("#imports").get_by_role("link", name="Review").click()
    expect(heading).to_have_text("SOS1 – GRB2")
    expect(page.locator(".card.current .arc.matched").first).to_be_visible()
    page.evaluate("window.neverReloaded = true")
    page.keyboard.press("o")
    expect(page.locator(".card.current .abstract")).to_contain_text("A test.")
    vote("x")
    expect(heading).to_have_text("STAT3 – JAK2")
    page.keyboard.press("u")
    expect(heading).to_have_text("SOS1 – GRB2")
    page.keyboard.press("j")
    chosen = page.locator(".card").nth(1).locator(".sentence").inner_text()
    page.clock.fast_forward(1000)
    page.keyboard.down("a")
    expect(heading).to_have_text("STAT3 – JAK2")
    page.clock.fast_forward(1000)
    page.keyboard.down("a")  # still held, so it must not vote again
    page.keyboard.up("a")

    page.route("**/vote/*", lambda route: route.fulfill(status=502), times=1)
    vote("r")
    expect(page.get_by_role("alert")).to_contain_text("Your vote was not saved")
    page.get_by_role("button", name=re.compile("^Reject r$")).click()
    expect(heading).to_have_text("Nothing is waiting for review under these filters")

    page.get_by_role("link", name="No support").first.click()
    expect(heading).to_have_text("KRAS – PTEN")
    with page.expect_event("dialog", lambda dialog: dialog.dismiss() is None) as asked:
        vote("a")
    assert "negated" in asked.value.message
    expect(status).to_contain_text("rejected a sentence on STAT3 – JAK2")
    assert page.evaluate("window.neverReloaded")

    page.get_by_role("link", name="Evaluation").click()
    expect(page.locator("#all-votes")).to_contain_text("1 of 2 settled relations accepted")
    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    (row,) = csv.DictReader(lines)
    assert (row["protein_a"], row["uniprot_b"]) == ("SOS1", "P62993")
    assert row["sentences"] == f"{chosen} [PMID {row['pmids']}]"
    assert [line for line in complaints if "502" not in line] == []
    assert all(url.startswith(installation.address) for url in requests)

    assert installation.stop() == 0
    assert installation.run("export").stdout.splitlines() == lines
