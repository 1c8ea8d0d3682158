"""An import claims no more than was done."""

import io
from contextlib import nullcontext

import pytest
from django.core.management import call_command
from django.db import OperationalError

from curation.actions import votes
from curation.actions.imports import cancel_import, choose_encoding, retry_import, start_import
from curation.jobs import extracting, reading
from curation.models.imports import Import, UploadChunk
from curation.models.papers import Abstract, Paper
from curation.models.relations import Verdict
from curation.queries.imports import progress_of
from extraction.pipeline import Pipeline

FIVE = "\n\n".join(f"GRB2 binds SOS1 in {number} cells." for number in range(5)).encode()
CHINESE = "IKKβ binds NEMO.\n\nMDM2 binds TP53.".encode("gbk")


def upload(content=FIVE, **options):
    return start_import("file", io.BytesIO(content), None, **options)


def read(content=FIVE):
    job = upload(content)
    reading.read_next_import()
    return job


def shown(job):
    (progress,) = progress_of(Import.objects.filter(id=job.id))
    return progress.state, {label: count for _, label, count in progress.outcomes}


def test_what_a_cancelled_file_never_searched_is_not_called_imported(signed_in, work, monkeypatch):
    job = read()
    monkeypatch.setattr(extracting, "_batch_size", 2)
    extracting.extract_next_batch()
    cancel_import(job)
    assert shown(job) == ("cancelled", {"imported": 2, "not searched": 3})
    page = signed_in.get(f"/imports/{job.id}/?outcome=imported")
    download = signed_in.get(f"/imports/{job.id}/outcomes.csv").getvalue().decode()
    assert (len(page.context["records"]), download.count(",not searched,")) == (2, 3)
    retry_import(job)
    work()
    assert shown(job) == ("done", {"imported": 5})


def test_a_second_upload_waits_for_the_same_abstracts_and_either_can_be_cancelled(work):
    first, second = read(), read()
    assert shown(second) == ("running", {"already present": 5})
    cancel_import(first)
    assert (shown(first), shown(second)[0]) == (("cancelled", {"not searched": 5}), "running")
    cancel_import(second)
    work()
    assert shown(second) == ("cancelled", {"not searched": 5})
    retry_import(second)
    work()
    assert (shown(first)[1], shown(second)[0]) == ({"imported": 5}, "done")


def test_failures_are_never_green(imported, signed_in, monkeypatch):
    assert shown(imported({"abstract": 5})) == ("failed", {"failed": 1})
    assert shown(imported({"abstract": 5}, "Text."))[0] == "incomplete"
    monkeypatch.setattr(Pipeline, "extract", None)
    assert shown(imported("Other text."))[0] == "failed"
    page = signed_in.get("/imports/").text
    assert ("No record could be read." in page, 'class="accepted"' in page) == (True, False)


def test_review_opens_the_imports_own_relations(imported, signed_in):
    imported("GRB2 binds SOS1.")
    job = imported("MDM2 binds TP53.")
    assert f'href="/?import={job.id}">Review' in signed_in.get("/imports/").text
    page = signed_in.get(f"/?import={job.id}").text
    assert ("MDM2" in page, "GRB2 binds" in page) == (True, False)


class Death(BaseException):
    pass


@pytest.mark.parametrize(("fault", "state"), [(Death, "stopped"), (OperationalError, "done")])
def test_a_file_fails_after_three_deaths_but_outlasts_outages(work, monkeypatch, fault, state):
    def failing(*_, **__):
        raise fault

    job, later = upload(), upload(b"MDM2 binds TP53.")
    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_entries", failing)
        if fault is Death:  # a process that is killed takes nothing back
            patch.setattr(reading, "_withdraw_attempt", nullcontext)
        for _ in range(3):
            with pytest.raises(fault):
                work()
    work()
    assert (shown(job)[0], shown(later)[0], UploadChunk.objects.count()) == (state, "done", 0)


def test_deaths_at_different_places_are_not_held_against_a_file(work, monkeypatch):
    def dying(after):
        raise Death

    job = upload()
    monkeypatch.setattr(reading, "_RECORDS_PER_BATCH", 1)
    with monkeypatch.context() as patch:
        patch.setattr(reading, "let_pastes_through", dying)
        patch.setattr(reading, "_withdraw_attempt", nullcontext)
        for _ in range(5):
            with pytest.raises(Death):
                work()
    work()
    assert shown(job) == ("done", {"imported": 5})


def test_another_reading_replaces_the_garbled_papers_and_keeps_votes(work, user, relation):
    job = upload(CHINESE)
    work()
    assert shown(job)[0] == "doubtful"
    votes.vote_on_evidence(user, relation("MDM2", "TP53").evidence.get(), Verdict.ACCEPTED)
    choose_encoding(job, "gbk")
    work()
    assert shown(job) == ("done", {"imported": 1, "already present": 1})
    assert (Paper.objects.count(), relation("MDM2", "TP53").status) == (2, "accepted")
    assert relation("IKBKB", "IKBKG").papers == 1


def test_the_same_file_is_read_in_its_chosen_encoding_again(work):
    upload(CHINESE, encoding="gbk")
    again = upload(CHINESE)
    work()
    assert shown(again) == ("done", {"already present": 2})


def test_an_encoding_that_is_given_while_the_file_is_read_starts_it_anew(work, monkeypatch):
    job = upload(CHINESE)
    monkeypatch.setattr(reading, "_RECORDS_PER_BATCH", 1)
    with monkeypatch.context() as patch:
        patch.setattr(reading, "let_pastes_through", lambda after: upload(CHINESE, encoding="gbk"))
        reading.read_next_import()
    work()
    assert (shown(job), Abstract.objects.first().body) == (
        ("done", {"imported": 2}),
        "IKKβ binds NEMO.",
    )


def test_the_command_tells_of_the_encoding_without_waiting(db, tmp_path, capsys):
    (path := tmp_path / "a.txt").write_bytes(CHINESE)
    call_command("import", path)
    told = capsys.readouterr().err
    assert ("IKK¦Â" in told, "--encoding" in told) == (True, True)
