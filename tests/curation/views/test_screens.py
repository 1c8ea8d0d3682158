import csv
import io
from itertools import combinations, pairwise

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from curation.actions import votes
from curation.actions.samples import add_samples
from curation.models.imports import Import
from curation.models.proteins import Protein
from curation.models.relations import Evidence, Verdict
from curation.presentation.diagram import diagram_of

SYMBOLS = ["GRB2", "SOS1", "MDM2", "TP53", "JAK2", "STAT3", "BCL2", "CDK4", "SMAD2", "BRCA1"]


def texts(response, path):
    return [node.text_content().strip() for node in html.fromstring(response.text).xpath(path)]


def queue(response):
    return [set(pair.split(" – ")) for pair in texts(response, "//*[@class='pair']")]


def rows(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_empty_pages_say_what_to_do(signed_in):
    assert "Try the samples" in signed_in.get("/").text
    assert "No votes yet" in signed_in.get("/evaluation/").text
    assert "Nothing accepted yet" in signed_in.get("/export/").text


def test_the_queue_counts_papers_not_sentences(signed_in, imported):
    imported(
        "MDM2 binds TP53. TP53 binds MDM2. MDM2 interacts with TP53.",
        "GRB2 binds SOS1.",
        "SOS1 binds GRB2.",
    )
    assert queue(signed_in.get("/")) == [{"GRB2", "SOS1"}, {"MDM2", "TP53"}]
    assert queue(signed_in.get("/?q=p53")) == [{"MDM2", "TP53"}]


def test_a_sentence_is_shown_with_its_marks_graph_and_source(signed_in, imported):
    imported({"pmid": 1, "title": "A title.", "abstract": "Context. JAK2 phosphorylates STAT3."})
    page = signed_in.get("/")
    assert texts(page, "//*[@class='sentence']/mark") == ["JAK2", "phosphorylates", "STAT3"]
    assert texts(page, "//g[@class='arc matched']") == ["nsubj", "dobj"]
    assert "Subject and object of a relation verb" in page.text
    assert "phosphorylation of STAT3 by JAK2" in page.text
    assert "https://pubmed.ncbi.nlm.nih.gov/1/" in page.text
    assert "Context." in signed_in.get(f"/evidence/{Evidence.objects.get().id}/abstract/").text


def test_a_long_sentence_is_cropped_to_its_match(imported):
    padding = "in many different kinds of cultured human cells grown under a range of conditions"
    imported(f"We found {padding} that GRB2 binds SOS1 {padding}.")
    cropped, whole = (diagram_of(Evidence.objects.get(), whole=whole) for whole in (False, True))
    assert cropped.width < 700 < whole.width
    assert all(one.left + one.width < other.left for one, other in pairwise(whole.words))


def test_voting_walks_the_whole_queue_once_in_order(signed_in, imported, monkeypatch):
    monkeypatch.setattr("curation.review.next_step.ONE_IN", 1000)
    imported(*(f"{a} binds {b}." for a, b in combinations(SYMBOLS, 2)), "SOS1 binds GRB2.")
    page, seen = signed_in.get("/"), []
    first_page = queue(page)
    while buttons := html.fromstring(page.text).xpath("//button[@value='rejected']/@hx-post"):
        seen.append(set(texts(page, "//h1//mark")))
        page = signed_in.post(buttons[0], {"verdict": "rejected"}, follow=True)
    assert seen[:41] == [first_page[0], *first_page]
    assert len({frozenset(pair) for pair in seen}) == len(seen) - 1 == 45


def test_paging_goes_both_ways(signed_in, imported):
    imported(*(f"{a} binds {b}." for a, b in combinations(SYMBOLS, 2)))
    first = signed_in.get("/")
    second = signed_in.get(f"/?{first.context['later'].query}")
    assert len(queue(second)) == 5
    assert queue(signed_in.get(f"/?{second.context['earlier'].query}")) == queue(first)


@pytest.mark.parametrize("url", ["/", "/imports/", "/evaluation/", "/export/"])
def test_more_data_takes_no_more_queries(signed_in, imported, url):
    counts = []
    for number in (1, 12):
        imported(*(f"GRB2 binds SOS1 in {n} cells. MDM2 binds SMAD{n}." for n in range(number)))
        with CaptureQueriesContext(connection) as queries:
            signed_in.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    "query",
    [
        "audit=sentence&sentence=99&resume=x",
        "status=x",
        "from=1.x",
        "from=" + "9" * 30 + ".1",
        "q=%00%25",
    ],
)
def test_a_mangled_address_still_gives_a_page(signed_in, imported, query):
    imported("GRB2 binds SOS1.")
    assert signed_in.get(f"/?{query}").status_code == 200


def test_markup_stays_text(signed_in, work):
    attack = "<script>alert(1)</script>"
    content = f"Title {attack}\n\nGRB2 binds SOS1 in cells with {attack}. More text.".encode()
    signed_in.post("/imports/", {"files": SimpleUploadedFile("<img src=x>.txt", content)})
    work()
    Protein.objects.update(symbol=attack)
    evidence = f"/evidence/{Evidence.objects.get().id}"
    job = f"/imports/{Import.objects.get().id}/"
    for url in (
        "/",
        f"/?q={attack}",
        "/imports/",
        job,
        f"{evidence}/abstract/",
        f"{evidence}/graph/",
    ):
        page = signed_in.get(url)
        assert "&lt;" in page.text
        assert "<script>alert" not in page.text
        assert "<img src=x" not in page.text
        assert "default-src 'self'" in page["Content-Security-Policy"]


def test_refused_text_is_handed_back(signed_in):
    page = signed_in.post("/imports/", {"text": "<!DOCTYPE html><html></html>"})
    assert page.status_code == 400
    assert "<!DOCTYPE html><html></html>" in texts(page, "//textarea")


def test_an_oversized_upload_is_refused_unread(signed_in, settings):
    settings.PPI_LARGEST_UPLOAD = 100
    assert signed_in.post("/imports/", {"text": "x" * 200}).status_code == 413


def test_the_export_has_only_accepted_sentences_of_real_work(signed_in, imported, user, work):
    imported(
        {"pmid": 1, "title": "𝛼 title", "abstract": "Context. β-catenin binds CDH1."},
        {"pmid": 2, "abstract": "CTNNB1 interacts with CDH1."},
        "MDM2 binds TP53.",
    )
    add_samples(user)
    work()
    for evidence in (
        Evidence.objects.get(paper__pmid=1),
        Evidence.objects.filter(claim="asserted").last(),
    ):
        votes.vote_on_evidence(user, evidence, Verdict.ACCEPTED)
    (row,) = rows(signed_in.get("/export/interactions.csv"))
    assert [row[name] for name in ("protein_a", "hgnc_a", "ncbi_gene_b", "uniprot_b", "pmids")] == [
        "CDH1",
        "HGNC:1748",
        "1499",
        "P35222",
        "1",
    ]
    assert row["sentences"] == "β-catenin binds CDH1. [PMID 1]"
    assert [row["source"] for row in rows(signed_in.get("/export/sample-interactions.csv"))] == [
        "sample"
    ]


def test_no_exported_cell_runs_as_a_formula(signed_in, imported, user):
    imported('=SUM(1), "so"\nGRB2 binds SOS1.')
    votes.vote_on_evidence(
        user, Evidence.objects.get(a_name="SOS1", b_name="GRB2"), Verdict.ACCEPTED
    )
    (row,) = rows(signed_in.get("/export/interactions.csv"))
    assert row["sentences"] == '\'=SUM(1), "so" GRB2 binds SOS1.'
