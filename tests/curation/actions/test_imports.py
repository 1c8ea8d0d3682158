import io

import pytest
from django.db import OperationalError

from curation.actions import votes
from curation.actions.imports import cancel_import, retry_import, start_import
from curation.jobs import reading
from curation.jobs.schedule import is_work_waiting
from curation.models.imports import Import, UploadChunk
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Verdict
from curation.papers import outcomes
from curation.queries.imports import progress_of
from extraction.errors import UserError
from extraction.pipeline import Pipeline
from extraction.readers.record import Annotation

BINDS = "GRB2 binds SOS1."


def test_each_record_gets_an_outcome(imported):
    job = imported(BINDS, {"title": "MDM2 binds TP53."}, {"abstract": 5}, BINDS, {"title": ""})
    outcomes = list(job.records.order_by("position").values_list("outcome", flat=True))
    assert outcomes == ["imported", "no_abstract", "failed", "present", "no_abstract"]
    assert job.outcomes == {"imported": 1, "no_abstract": 2, "failed": 1, "present": 1}
    assert Evidence.objects.count() == 2
    assert not UploadChunk.objects.exists()


def test_importing_twice_duplicates_nothing(imported, relation):
    records = ({"pmid": 1, "abstract": BINDS}, "SOS1 interacts with GRB2.")
    imported(*records)
    assert imported(*records).outcomes == {"present": 2}
    assert (Abstract.objects.count(), relation("GRB2", "SOS1").sentences) == (2, 2)


def test_a_pasted_abstract_and_its_upload_are_one_paper(imported, relation):
    imported(f"A title.  {BINDS}")
    imported({"pmid": 1, "title": "A title.", "abstract": BINDS})
    assert list(Paper.objects.values_list("pmid", flat=True)) == [1]
    assert relation("GRB2", "SOS1").papers == 1


def test_spellings_fall_in_one_relation_and_papers_are_counted_once(imported, relation):
    imported(
        "Interleukin 6 (IL-6) binds IL-6R. IL-6 also interacts with IL-6R in serum-free medium.",
        "IL6 binds IL6R.",
        "We show that interleukin 6 does not bind IL6R.",
    )
    pair = relation("IL6", "IL6R")
    assert (pair.sentences, pair.papers, pair.status) == (4, 2, "open")


def test_a_revised_abstract_keeps_votes_and_drops_what_it_no_longer_says(imported, relation, user):
    imported({"pmid": 1, "abstract": f"{BINDS} MDM2 binds TP53. BCL2 binds BAX."})
    for pair in (("GRB2", "SOS1"), ("BCL2", "BAX")):
        votes.vote_on_evidence(user, relation(*pair).evidence.get(), Verdict.ACCEPTED)
    job = imported({"pmid": 1, "abstract": f"JAK2 binds STAT3. {BINDS}"})
    assert job.outcomes == {"revised": 1}
    pairs = (("GRB2", "SOS1"), ("BCL2", "BAX"), ("MDM2", "TP53"), ("JAK2", "STAT3"))
    assert [(relation(*pair).status, relation(*pair).sentences) for pair in pairs] == [
        ("accepted", 1),
        ("accepted", 1),
        ("withdrawn", 0),
        ("open", 1),
    ]


def test_two_revisions_in_one_file_are_one_paper(imported, relation):
    imported({"pmid": 1, "abstract": "MDM2 binds TP53."}, {"pmid": 1, "abstract": BINDS})
    assert (Paper.objects.count(), Evidence.objects.get().sentence) == (1, BINDS)


def test_a_bare_title_does_not_replace_an_abstract(imported, relation):
    imported({"pmid": 1, "title": "A title.", "abstract": BINDS})
    assert imported({"pmid": 1, "title": "A title."}).outcomes == {"present": 1}
    assert relation("GRB2", "SOS1").status == "open"


def test_an_abstract_that_breaks_the_pipeline_fails_alone(imported, monkeypatch):
    real = Pipeline.extract

    def fragile(self, records, tiers, *_):
        if any("poison" in record.text for record in records):
            raise RuntimeError
        return real(self, records, tiers)

    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "extract", fragile)
        imported(BINDS, "A poison.", "MDM2 binds TP53.")
    states = Abstract.objects.order_by("id").values_list("state", flat=True)
    assert list(states) == ["done", "failed", "done"]
    imported("A poison.")
    assert set(states.all()) == {"done"}


def test_reading_resumes_where_it_was_interrupted(imported, work, monkeypatch):
    real, calls = outcomes.store_records, iter(range(9))

    def failing_once(job, batch):
        if next(calls) == 1:
            raise OperationalError
        return real(job, batch)

    monkeypatch.setattr(reading, "_RECORDS_PER_BATCH", 2)
    monkeypatch.setattr(outcomes, "store_records", failing_once)
    with pytest.raises(OperationalError):
        imported(*(f"Abstract number {number}." for number in range(5)))
    assert Import.objects.get().outcomes == {"imported": 2}
    work()
    assert Import.objects.get().outcomes == {"imported": 5}


def test_a_cut_off_file_keeps_its_whole_records(work):
    citation = (
        "<MedlineCitation><Article><ArticleTitle>T</ArticleTitle></Article></MedlineCitation>"
    )
    start_import("cut.xml", io.BytesIO(f"<MedlineCitationSet>{citation}<Medl".encode()), None)
    work()
    job = Import.objects.get()
    assert (job.record_count, "cut off" in job.error) == (1, True)


def test_an_oversized_file_leaves_nothing_behind(db, settings):
    settings.PPI_LARGEST_UPLOAD = 10
    with pytest.raises(UserError, match="Compress or split"):
        start_import("large.txt", io.BytesIO(b"x" * 11), None)
    assert not Import.objects.exists()


def upload(content, **options):
    return start_import("file", io.BytesIO(content.encode()), None, **options)


def retracted_pmids():
    return list(Paper.objects.filter(is_retracted=True).values_list("pmid", flat=True))


def test_a_stored_paper_is_marked_as_retracted_and_its_relations_settled(
    imported, work, relation, monkeypatch
):
    imported({"pmid": 1, "abstract": BINDS}, {"pmid": 2, "abstract": "MDM2 binds TP53."})
    settled = []
    monkeypatch.setattr("curation.papers.retractions.settle", settled.extend)
    job = upload(f"PMID- 1\nAB  - {BINDS}\nPT  - Retracted Publication\n")
    work()
    assert (retracted_pmids(), settled) == ([1], [relation("GRB2", "SOS1")])
    assert progress_of(Import.objects.filter(id=job.id))[0].retracted == 1
    imported({"pmid": 1, "abstract": BINDS})  # an older file
    assert retracted_pmids() == [1]


@pytest.mark.parametrize("notice_first", [True, False])
def test_a_notice_retracts_its_paper_whichever_comes_first(work, notice_first):
    paper = f"PMID- 1\nAB  - {BINDS}\n"
    notice = "PMID- 2\nTI  - Retraction.\nPT  - Retraction of Publication\nROF - J. PMID: 1\n"
    for content in (notice, paper) if notice_first else (paper, notice):
        upload(content)
        work()
    assert retracted_pmids() == [1]


def test_a_deleted_citation_is_reported_and_keeps_its_votes(imported, work, relation, user):
    imported({"pmid": 1, "abstract": BINDS})
    votes.vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    deletions = "<DeleteCitation><PMID>1</PMID><PMID>2</PMID></DeleteCitation>"
    job = upload(f"<PubmedArticleSet>{deletions}</PubmedArticleSet>")
    work()
    job.refresh_from_db()
    assert (job.error, relation("GRB2", "SOS1").status) == ("", "accepted")
    assert job.remarks == [
        "Citations that PubMed has deleted: 2.",
        "Stored here, and kept with their votes: PMID 1.",
    ]


def test_annotations_are_stored_only_when_asked_for_and_fit_the_stored_text(imported, work):
    imported({"pmid": 1, "title": "A  title.", "abstract": f"  {BINDS}"})
    content = f"1|t|A title.\n1|a|{BINDS}\n1\t9\t13\tGRB2\tGene\t2885\n"
    upload(content)
    reading.read_next_import()
    assert (Abstract.objects.get().record.annotations, is_work_waiting()) == ((), False)
    upload(content, annotations=True)
    reading.read_next_import()
    stored = Abstract.objects.get()
    assert (stored.record.annotations, stored.state) == ((Annotation(12, 16, "2885"),), "waiting")
    work()
    upload(content, annotations=True)
    reading.read_next_import()
    assert not is_work_waiting()


def test_a_file_cancelled_while_it_is_read_can_be_resumed(work, monkeypatch):
    job = upload("\n\n".join(f"GRB2 binds SOS1 in {number} cells." for number in range(5)))
    real = reading.in_batches

    def cancelled_after_one(items, *_):
        for batch in real(items, 2):
            yield batch
            cancel_import(job)

    with monkeypatch.context() as patch:
        patch.setattr(reading, "in_batches", cancelled_after_one)
        work()
    assert (job.outcomes, Evidence.objects.count(), is_work_waiting()) == (
        {"imported": 2},
        0,
        False,
    )
    retry_import(job)
    work()
    job.refresh_from_db()
    assert (job.outcomes, Evidence.objects.count()) == ({"imported": 5}, 5)


def test_cancelling_spares_what_another_import_wants_too(work):
    first, _ = upload(f"{BINDS}\n\nMDM2 binds TP53."), upload(BINDS)
    while reading.read_next_import():
        pass
    cancel_import(first)
    work()
    assert Evidence.objects.get().sentence == BINDS
