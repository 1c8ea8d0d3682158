"""Takes the guide's pictures, of the samples in a new installation: `python -m docs.pictures`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Curator, Installation

_GUIDE = Path(__file__).with_name("guide")
_SAMPLE_ARTICLE = "SELECT paper_id FROM curation_abstract WHERE full_text <> ''"
_ASSERTED = "SELECT id FROM curation_evidence WHERE claim = 'asserted' AND NOT is_likely"
_GENES = "p53, MDM2, ATM, GRB2, SOS1, EGFR, SHC1, CDK4, CDK6, cyclin D1, RB1, p16INK4a, NOTAGENE"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        installation.serve()
        administrator, (_, colleague) = installation.administrator(), installation.curators(2)
        administrator.post("/samples/add/")
        installation.wait_for(installation.is_idle)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            address = installation.address
            page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 800})
            session = administrator.session
            page.context.add_cookies([{"name": "ppi_session", "value": session, "url": address}])
            _before_voting(page, administrator)
            _after_voting(page, administrator, colleague)


def _before_voting(page: Page, curator: Curator) -> None:
    value = curator.installation.value
    _take(page, "import", "/imports/")
    _take(page, "review", "/")
    _take(page, "papers", "/papers/")
    _take(page, "paper", f"/papers/{value(_SAMPLE_ARTICLE)}/")
    page.keyboard.press("m")
    page.wait_for_selector("dialog[open]")
    _take(page, "experiments")
    keap1 = value("SELECT id FROM curation_protein WHERE symbol = 'KEAP1'")
    _take(page, "protein", f"/proteins/{keap1}/")
    listed = curator.post("/lists/", data={"genes": _GENES, "taxon": 9606, "name": "Growth"})
    _take(page, "gene-list", listed.url, is_whole=True)


def _after_voting(page: Page, administrator: Curator, colleague: Curator) -> None:
    """The verdicts are only for show."""
    first, *others = administrator.installation.rows(f"{_ASSERTED} ORDER BY id")
    for number, (sentence,) in enumerate(others):
        administrator.vote(sentence, "rejected" if number % 9 == 8 else "accepted")
    administrator.vote(first[0], "accepted")
    colleague.post(f"/evidence/{first[0]}/vote/", data={"verdict": "rejected", "note": "In vitro?"})
    _take(page, "dispute", "/?status=disputed")
    administrator.post(f"/evidence/{first[0]}/vote/", data={"verdict": "accepted", "ruling": 1})
    _take(page, "evaluation", "/evaluation/")
    _take(page, "export", "/export/samples/")


def _take(page: Page, name: str, address: str = "", *, is_whole: bool = False) -> None:
    if address:
        page.goto(address, wait_until="networkidle")
    picture = Image.open(io.BytesIO(page.screenshot(full_page=is_whole)))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(_GUIDE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
