"""An article's body joins its paper, and disturbs nothing that is there."""

import io
import json
from itertools import permutations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from curation.actions.full_texts import attach_file
from curation.actions.import_removal import remove_import
from curation.actions.imports import start_import, start_pasted_import
from curation.actions.votes import vote_on_evidence
from curation.jobs import extracting, reading
from curation.models.papers import Abstract, Paper
from curation.models.proteins import OrganismChoice
from curation.models.relations import Evidence, Verdict
from curation.models.votes import Vote
from curation.papers.works import Works
from tests.articles import ABSTRACT, DOI, RESULT, TITLE, jats, short_pdf

PUBMEDS = f"{ABSTRACT} This matters."
MEDLINE = f"PMID- 1\nTI  - {TITLE}.\nAB  - {PUBMEDS}\nMH  - Mice\nPT  - Review\nPMC - PMC11\n"
OTHER = "In these cells, MDM2 binds TP53."
STANDING = Abstract.objects.exclude(state="replaced")


@pytest.fixture
def store(db):
    """Without extracting. Returns the first record's row."""

    def run(content, paper=None):
        file = io.BytesIO(content if isinstance(content, bytes) else content.encode())
        job = attach_file(paper, "file", file, None) if paper else start_import("file", file, None)
        reading.read_next_import()
        return job.records.first()

    return run


def active():
    return sorted(one.sentence for one in Evidence.objects.filter(is_active=True))


def test_a_body_adds_to_the_evidence_and_votes_of_its_abstract(store, work, user):
    store(MEDLINE.replace("Review", "Letter"))
    work()
    first = Evidence.objects.get()
    vote_on_evidence(user, first, Verdict.ACCEPTED)
    row = store(short_pdf(OTHER))
    work()
    assert (row.outcome, row.full_text, Abstract.objects.count()) == (
        "present",
        "full_text_added",
        1,
    )
    assert active() == [OTHER, "We show that GRB2 binds SOS1."]
    store(jats())
    work()
    assert (Abstract.objects.count(), STANDING.get().body) == (2, PUBMEDS)
    assert active() == [RESULT, "We show that GRB2 binds SOS1."]
    again = Evidence.objects.get(id=first.id)
    assert (again.verdict, again.spans, again.relation.status) == (
        "accepted",
        first.spans,
        "accepted",
    )


@pytest.mark.parametrize("files", list(permutations([MEDLINE, jats(), short_pdf(OTHER)])))
def test_in_any_order_pubmeds_abstract_and_the_xmls_body_stand(store, files):
    for file in (*files, *files):
        row = store(file)
    stored = STANDING.get()
    assert (stored.body, stored.full_text, stored.full_text_format) == (PUBMEDS, RESULT, "xml")
    assert (stored.paper.pmid, stored.doi, stored.pmcid) == (1, DOI, "PMC11")
    assert (stored.mesh, stored.is_review, row.outcome) == (["Mice"], True, "present")


@pytest.mark.parametrize(
    ("stored", "papers"),
    [
        ({"pmid": 1, "abstract": "Other words."}, 1),
        ({"doi": DOI, "title": "Ras.", "abstract": PUBMEDS + " So."}, 1),
        ({"title": TITLE.upper(), "abstract": "Signals pass from receptors to adaptors."}, 1),
        ({"title": TITLE, "abstract": PUBMEDS, "pmid": 2}, 2),
        ({"title": "Another adaptor", "abstract": "Nothing here resembles that."}, 2),
    ],
)
def test_a_file_finds_its_paper_by_pmid_doi_or_title(store, stored, papers):
    store(json.dumps(stored))
    store(jats())
    assert (Paper.objects.count(), STANDING.filter(full_text=RESULT).count()) == (papers, 1)


def test_a_repeat_fills_in_missing_details(store):
    store(MEDLINE.partition("MH")[0])
    Abstract.objects.update(state="done")
    store(MEDLINE)
    stored = Abstract.objects.get()
    assert (stored.mesh, stored.pmcid, stored.state) == (["Mice"], "PMC11", "waiting")


def test_merged_papers_keep_the_body_and_the_curators_work(store, work, user):
    store(json.dumps({"pmid": 1, "abstract": "Quite other words."}))
    paper = store(jats(pmid=None)).abstract.paper
    Paper.objects.filter(id=paper.id).update(progress="done", curator=user, changed=timezone.now())
    OrganismChoice.objects.create(user=user, paper=paper, organism="mouse", taxon=10090)
    Paper.objects.filter(id=paper.id).update(marked_names=["SOS1"])
    Paper.objects.filter(pmid=1).update(marked_names=["GRB2"])
    work()
    vote_on_evidence(user, Evidence.objects.filter(paper=paper).first(), Verdict.REJECTED)
    Vote.objects.update(paper=paper)
    row = store(MEDLINE + f"AID - {DOI} [doi]")
    merged = Paper.objects.get()
    assert (merged.progress, merged.curator, merged.organism_choices.count()) == ("done", user, 1)
    assert (STANDING.get().full_text, STANDING.get().body) == (RESULT, PUBMEDS)
    assert (row.abstract, merged.marked_names) == (STANDING.get(), ["GRB2", "SOS1"])
    assert Vote.objects.get().paper == merged


def test_removing_an_import_spares_a_paper_in_progress(store):
    row = store(jats())
    Paper.objects.update(progress="irrelevant")
    assert remove_import(row.source).worked_on == {Paper.objects.get().id}


def test_a_body_is_extracted_even_if_a_worker_was_busy_with_the_abstract(store, monkeypatch):
    store(MEDLINE)
    save = Works.save
    monkeypatch.setattr(
        Works, "save", lambda one: (Abstract.objects.update(state="done"), save(one))
    )
    store(jats())
    assert Abstract.objects.get().state == "waiting"


def test_an_attached_file_needs_no_identifier_and_replaces_its_like(store):
    paper = store(json.dumps({"pmid": 1, "abstract": "Quite other words."})).abstract.paper
    row = store(short_pdf(doi=DOI), paper)
    assert ("Check that" in row.reason, STANDING.get().full_text, STANDING.get().doi) == (
        True,
        RESULT,
        "",
    )
    store(short_pdf(OTHER), paper)
    assert (STANDING.get().full_text, STANDING.get().body) == (OTHER, "Quite other words.")


@pytest.mark.parametrize(
    ("content", "reason"), [(jats(pmid=2), "another paper"), (MEDLINE, "no article's full text")]
)
def test_what_is_not_the_papers_full_text_is_not_attached(store, content, reason):
    row = store(content, store(MEDLINE).abstract.paper)
    assert (row.outcome, reason in row.reason, Abstract.objects.get().full_text) == (
        "failed",
        True,
        "",
    )


def test_the_form_attaches_and_the_lists_load_no_full_text(store, signed_in):
    abstract = store(MEDLINE).abstract
    address = f"/papers/{abstract.paper_id}/attach/"
    assert address in signed_in.get(f"/papers/{abstract.paper_id}/").text
    assert signed_in.post(address).url == f"/papers/{abstract.paper_id}/"
    page = signed_in.post(address, {"file": io.BytesIO(jats().encode())}).url
    reading.read_next_import()
    with CaptureQueriesContext(connection) as queries:
        assert "1 full text added" in signed_in.get("/imports/").text
        assert "Full text added" in signed_in.get(f"{page}?outcome=full_text_added").text
        assert b",full text added" in b"".join(signed_in.get(f"{page}outcomes.csv"))
    assert not any('"curation_abstract"."full_text"' in query["sql"] for query in queries)


def test_batches_are_bounded_by_characters_and_give_way_to_a_paste(store, monkeypatch):
    body = f"<p>{'Nothing happened. ' * 4000}</p>"
    articles = (jats(body, pmid=n, pmc=n, doi="") for n in range(1, 8))
    store(f"<pmc-articleset>{''.join(articles)}</pmc-articleset>")
    monkeypatch.setattr(extracting, "_batch_size", 100)
    assert len(extracting._next_ids(Abstract.objects.order_by("id"))) == 3
    start_pasted_import("GRB2 binds SOS1.", None)
    extracting.extract_next_batch()
    assert set(Abstract.objects.values_list("state", flat=True)) == {"waiting"}
    assert len(extracting._next_ids(Abstract.objects.order_by("id"))) == 1


def test_one_pdf_goes_ahead_of_other_files(db):
    files = (MEDLINE.encode(), short_pdf(), short_pdf())
    text, first, second = (start_import("file", io.BytesIO(file), None) for file in files)
    assert list(reading.unread_imports()) == [first, text, second]
