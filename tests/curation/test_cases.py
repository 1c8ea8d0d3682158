"""The files in tests/cases give their right results through the page, the command and the API."""

import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client

from curation.actions.tokens import create_token
from curation.jobs import schedule as steps
from curation.models.imports import Import, UploadChunk
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Relation, Status
from extraction.errors import UserError
from extraction.readers import read_records

CASES = Path(__file__).resolve().parents[1] / "cases"
PAPERS = [
    (99000001, "Adaptors at the membrane", "GRB2 binds SOS1 in resting cells."),
    (99000002, "Control of p53", "MDM2 binds TP53."),
    (99000003, "Death at the mitochondrion", "BAX binds BCL2."),
]
EXPECTED = {
    "fields-before-ty.ris": PAPERS,
    "control-character.ris": [(*rest, f"{text} It was kept at 37 C.") for *rest, text in PAPERS],
    "europe-pmc.jsonl": PAPERS,
    "text-column.csv": PAPERS,
    "labelled-blocks.txt": PAPERS,
    "one-a-line.txt": PAPERS,
    "library.bib": PAPERS,
    "web-of-science.txt": [
        PAPERS[0],
        (99000002, '"Tight" Control of p53', PAPERS[1][2]),
        PAPERS[2],
    ],
    "pasted-page.txt": PAPERS[:1],
    "other-abstract.xml": [(99000001, "[A translated title]", "GRB2 binds SOS1.")],
}


@pytest.fixture(params=["page", "command", "api"])
def bring(request, signed_in, user, work, capsys, monkeypatch):
    """Imports a case in one of the three ways, and returns all that the user is told."""
    monkeypatch.setattr(steps, "send_next_request", lambda: False)
    monkeypatch.setattr(steps, "seconds_until_request", lambda: None)
    api = Client(headers={"Authorization": f"Bearer {create_token(user, '')}"})

    def by_page(path, **options):
        if options:
            signed_in.post(f"/imports/{Import.objects.get().id}/encoding/", options)
        else:
            with path.open("rb") as file:
                signed_in.post("/imports/", {"files": file})
        work()
        return signed_in.get(f"/imports/{Import.objects.latest('id').id}/").text

    def by_command(path, **options):
        try:
            call_command("import", path, wait=path.name != "ids-and-years.txt", **options)
        except UserError as error:
            return str(error)
        work()
        return "".join(capsys.readouterr())

    def by_api(path, **options):
        with path.open("rb") as file:
            address = api.post("/api/imports", {"file": file, **options})["Location"]
        work()
        return json.dumps(api.get(address).json(), ensure_ascii=False)

    way = {"page": by_page, "command": by_command, "api": by_api}[request.param]
    return lambda name, **options: way(CASES / name, **options)


def stored():
    rows = Abstract.objects.order_by("id").values_list("paper__pmid", "title", "body")
    return [(pmid, title.rstrip("."), body) for pmid, title, body in rows]


def pairs():
    shown = Relation.objects.exclude(status=Status.WITHDRAWN)
    return {"-".join(sorted([one.a.symbol, one.b.symbol])) for one in shown}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_paper_has_its_own_pmid_title_and_abstract(bring, name):
    bring(name)
    assert (stored(), len(pairs())) == (EXPECTED[name], len(EXPECTED[name]))
    retracted = Abstract.objects.filter(paper__is_retracted=True).values_list("paper__pmid")
    assert list(retracted) == [(99000003,)] * (name == "web-of-science.txt")


def test_web_of_science_with_spaces_after_its_rows():
    content = (CASES / "web-of-science.txt").read_bytes()
    padded = b"  \n".join(content.splitlines())
    assert list(read_records(io.BytesIO(padded))) == list(read_records(io.BytesIO(content)))


def test_superscripts(bring):
    bring("superscripts.xml")
    assert pairs() == {"MDM2-TP53", "FBXW7-MYC", "CDK2-CDKN1B"}


def test_a_retraction_notice_does_not_bring_the_finding_back(bring):
    bring("retraction.xml")
    assert list(Evidence.objects.values_list("paper__is_retracted", flat=True)) == [True]


def test_a_preprint_its_journal_version_and_an_erratum_are_one_paper(bring):
    bring("preprint-and-erratum.xml")
    assert list(Paper.objects.values_list("pmid", flat=True)) == [99000002]
    assert Relation.objects.get().papers == 1


def test_the_later_version_stands(bring):
    bring("versions.xml")
    assert pairs() == {"LAMTOR2-LAMTOR3"}


def test_a_cut_off_and_a_pasted_copy_leave_the_full_text(bring):
    for name in ("copy-2-cut-off.csv", "copy-3-pasted.txt", "copy-1-full.csv"):
        bring(name)
    assert list(Paper.objects.values_list("pmid", flat=True)) == [99000001]
    assert Evidence.objects.filter(is_active=True).count() == 3


def test_years_and_counts_are_not_fetched(bring):
    bring("ids-and-years.txt")
    assert list(Import.objects.get().records.values_list("pmid")) == [(99000001,), (99000002,)]


def test_a_timeline_is_refused(bring):
    assert "timeline of results by year" in bring("counts-by-year.csv")
    assert not Import.objects.get().records.exists()


def test_a_chinese_file_is_never_garbled_without_a_word(bring):
    told = bring("chinese-windows.csv")
    assert "read as Western (Windows-1252). This affects IKK¦Â, I¦ÊB¦Á, NF-¦ÊB." in told
    assert "This affects IKKβ, IκBα, NF-κB." in bring("chinese-windows.csv", encoding="gbk")
    assert stored() == [(99000001, "A kinase", "IKKβ phosphorylates IκBα and frees NF-κB.")]
    assert ("IKBKB-NFKBIA" in pairs(), Import.objects.get().outcomes) == (True, {"imported": 1})


def test_the_page_shows_each_reading_until_one_is_confirmed(signed_in, work):
    with (CASES / "chinese-windows.csv").open("rb") as file:
        signed_in.post("/imports/", {"files": file})
    work()
    url = f"/imports/{Import.objects.get().id}/"
    assert all(words in signed_in.get(url).text for words in ("Check the encoding", "IKKβ, IκBα"))
    assert "is not an encoding" in signed_in.post(f"{url}encoding/", follow=True).text
    page = signed_in.post(f"{url}encoding/", {"encoding": "cp1252"}, follow=True).text
    assert ("IKKβ" in page, ">Done<" in page, UploadChunk.objects.exists()) == (False, True, False)


@pytest.mark.parametrize(
    ("box", "name", "pmids"),
    [
        ("pmids", "ids-and-years.txt", [99000001, 99000002]),
        ("pmids", "counts-by-year.csv", None),
        ("text", "counts-by-year.csv", None),
        ("text", "pasted-page.txt", [99000001]),
        ("text", "labelled-blocks.txt", [99000001, 99000002, 99000003]),
    ],
)
def test_pasted_cases(signed_in, box, name, pmids):
    page = signed_in.post("/imports/", {box: (CASES / name).read_text()})
    assert steps.read_next_import() == bool(pmids) == ("timeline" not in page.text)
    for job in Import.objects.all():
        assert list(job.records.values_list("pmid", flat=True)) == pmids


def test_extract_reads_the_cases_alike(capsys):
    call_command("extract", *(CASES / name for name in EXPECTED))
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    found = [(int(one["pmid"]), one["title"].rstrip("."), one["abstract"]) for one in lines]
    assert found == [paper for papers in EXPECTED.values() for paper in papers]


def test_extract_says_how_it_read_a_file_and_takes_an_encoding(capsys):
    call_command("extract", CASES / "chinese-windows.csv")
    assert "IKK¦Â" in capsys.readouterr().err
    call_command("extract", CASES / "chinese-windows.csv", encoding="GBK")
    assert json.loads(capsys.readouterr().out)["abstract"].startswith("IKKβ phosphorylates IκBα")
