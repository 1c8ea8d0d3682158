"""Full texts from PMC, through the stand-in for E-utilities."""

import io
import json
import re
import tarfile

import pytest
from django.core.management import call_command

from curation.actions.imports import retry_import, start_import, start_pmid_import
from curation.actions.tokens import create_token
from curation.models.imports import Import
from curation.models.papers import Abstract, Paper
from curation.queries.imports import progress_of
from tests.articles import ABSTRACT, RESULT, jats

PUBMEDS = f"{ABSTRACT} So."
STANDING = Abstract.objects.exclude(state="replaced")


@pytest.fixture
def pmc(ncbi):
    """1 is open, 2 withheld, 3 not in PMC, and 4 has a PMC ID that PMC does not know."""
    ncbi.abstracts = dict.fromkeys(range(1, 5), PUBMEDS)
    ncbi.pmcids = {1: "PMC11", 2: "PMC12", 4: "PMC14"}
    ncbi.articles = {11: jats(), 12: jats("", pmid=2, pmc=12)}
    return ncbi


def outcomes(job):
    return list(job.records.order_by("position").values_list("pmid", "outcome", "full_text"))


def asked(ncbi):
    return [(form["db"], form["id"]) for form in ncbi.requests if "id" in form]


def progress(job):
    return progress_of(Import.objects.filter(id=job.id))[0]


def test_each_paper_gets_an_outcome(pmc, work):
    job = start_pmid_import("1 2 3 4 5", None, full_text=True)
    work()
    assert outcomes(job) == [
        (1, "imported", "full_text_fetched"),
        (2, "imported", "withheld"),
        (3, "imported", "not_in_pmc"),
        (4, "imported", "not_in_pmc"),
        (5, "not_found", ""),
    ]
    assert asked(pmc) == [("pubmed", "1,2,3,4,5"), ("pmc", "11,12,14")]
    assert (progress(job).state, progress(job).full_texts["not_in_pmc"]) == ("done", 2)
    stored = Abstract.objects.get(pmid=1)
    assert (stored.body, stored.full_text, stored.evidence.count()) == (PUBMEDS, RESULT, 2)


def test_pmc_is_asked_only_on_request_and_only_once(pmc, fetch_all):
    fetch_all(start_pmid_import("1", None))
    fetch_all(start_pmid_import("1", None, full_text=True))
    job = fetch_all(start_pmid_import("1 PMC11", None, full_text=True))
    assert asked(pmc) == [("pubmed", "1"), ("pmc", "11")]
    assert outcomes(job) == [(1, "present", "full_text_present")] * 2


def test_listed_pmc_ids_bring_pubmeds_abstract_too(pmc, fetch_all):
    job = fetch_all(start_pmid_import("PMC11, PMC12, PMC14", None))
    assert outcomes(job) == [
        (1, "imported", "full_text_fetched"),
        (2, "imported", "withheld"),
        (None, "not_found", "not_in_pmc"),
    ]
    assert job.outcomes == {"imported": 2, "not_found": 1}
    assert list(Abstract.objects.values_list("body", flat=True)) == [PUBMEDS] * 2


def test_the_pmc_id_of_a_files_paper_is_looked_up(pmc, fetch_all):
    table = b"PMID,Abstract\n1,Given.\n3,Also given.\n,Unknown."
    job = fetch_all(start_import("t.csv", io.BytesIO(table), None, full_text=True))
    assert [row[2] for row in outcomes(job)] == ["full_text_fetched", "not_in_pmc", ""]
    assert STANDING.get(pmid=1).full_text == RESULT


def test_a_refresh_replaces_the_body_and_lifts_no_retraction(pmc, fetch_all):
    pmc.retracted = {1}
    fetch_all(start_pmid_import("1", None, full_text=True))
    pmc.articles[11] = jats("<p>Corrected.</p>")
    fetch_all(start_pmid_import("1", None, full_text=True, refresh=True))
    assert (STANDING.get().full_text, Paper.objects.get().is_retracted) == ("Corrected.", True)


@pytest.mark.parametrize("fault", ["half", "late error", "web page", "502"])
def test_a_broken_reply_is_never_taken_for_an_answer(pmc, fetch_all, fault):
    pmc.faults = [None, fault]
    job = fetch_all(start_pmid_import("1", None, full_text=True))
    assert outcomes(job) == [(1, "imported", "full_text_fetched")]


def test_one_article_fails_alone_and_can_be_retried(pmc, work):
    pmc.poison = 11
    job = start_pmid_import("1 2", None, full_text=True)
    work()
    assert [row[1:] for row in outcomes(job)] == [
        ("imported", "full_text_failed"),
        ("imported", "withheld"),
    ]
    assert (progress(job).state, progress(job).can_retry) == ("incomplete", True)
    pmc.poison = None
    retry_import(job)
    assert (progress(job).state, progress(job).done) == ("running", 1)
    work()
    assert (outcomes(job)[0][2], progress(job).state) == ("full_text_fetched", "done")


@pytest.mark.parametrize("way", ["page", "search", "paper", "api", "api file", "shell"])
def test_every_way_in_fetches_the_full_text(pmc, signed_in, user, fetch_all, tmp_path, way):
    token = {"Authorization": f"Bearer {create_token(user, 'test')}"}
    if way == "page":
        signed_in.post("/imports/", {"pmids": "1", "full_text": "on"})
    elif way == "search":
        signed_in.post("/imports/", {"query": "grb2", "confirmed": "yes", "full_text": "on"})
    elif way == "paper":
        fetch_all(start_pmid_import("1", None))
        signed_in.post(f"/papers/{Paper.objects.get().id}/fetch/")
    elif way == "api":
        given = json.dumps({"pmids": [1], "full_text": True, "refresh": False})
        signed_in.post("/api/imports", given, "application/json", headers=token)
    elif way == "api file":
        signed_in.post(
            "/api/imports", {"file": io.BytesIO(b"1"), "full_text": "true"}, headers=token
        )
    else:
        (path := tmp_path / "ids").write_text("1")
        call_command("import", path, "--full-text")
    fetch_all()
    assert STANDING.get(pmid=1).full_text == RESULT


def test_the_api_takes_the_pages_options_and_no_other_values(client, user):
    def post(**given):
        token = {"Authorization": f"Bearer {create_token(user, str(given))}"}
        return client.post("/api/imports", given, "application/json", headers=token)

    assert "true or false" in post(pmids="1", refresh="no").json()["error"]
    job = Import.objects.get(id=post(text="A.", refresh=True, annotations=True).json()["id"])
    assert (job.refreshes, job.uses_annotations, job.wants_full_text) == (True, True, False)


def test_recorded_replies(ncbi, fetch_all, shared):
    expected = {
        "open_2023": (2832672, "full_text_fetched"),
        "author_manuscript_2026": (3040717, "full_text_fetched"),
        "author_manuscript_2026_b": (6329583, "full_text_fetched"),
        "publisher_refuses_a": (2848880, "withheld"),
        "publisher_refuses_b": (2097352, "withheld"),
        "error_not_available": (8460637, "not_in_pmc"),
        "correction": (8435807, ""),
    }
    with tarfile.open(shared / "data/fulltext/replies.tar.xz") as archive:
        for name, (number, _) in expected.items():
            reply = archive.extractfile(f"replies/efetch_{name}.xml").read().decode()
            ncbi.articles[number] = re.search("(?s)<pmc-articleset>(.*)</pmc-articleset>", reply)[1]
    job = fetch_all(start_pmid_import(" ".join(f"PMC{n}" for n, _ in expected.values()), None))
    assert [row[2] for row in outcomes(job)] == [outcome for _, outcome in expected.values()]
    assert (outcomes(job)[-1][1], STANDING.get(pmid=20221253).licence) == ("notice", "CC BY 4.0")
