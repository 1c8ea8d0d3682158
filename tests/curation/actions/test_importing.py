import io

import pytest
from django.db import OperationalError

from curation.actions import importing, voting
from curation.actions.importing import start_import
from curation.models.imports import Import, UploadChunk
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Verdict
from extraction.errors import UserError
from extraction.pipeline import Pipeline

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
        voting.vote_on_evidence(user, relation(*pair).evidence.get(), Verdict.ACCEPTED)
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

    def fragile(self, records, tiers):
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
    real, calls = importing.store_records, iter(range(9))

    def failing_once(job, batch):
        if next(calls) == 1:
            raise OperationalError
        return real(job, batch)

    monkeypatch.setattr(importing, "_RECORDS_PER_BATCH", 2)
    monkeypatch.setattr(importing, "store_records", failing_once)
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
