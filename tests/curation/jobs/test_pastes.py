"""Someone is waiting for a paste, whatever else the worker has to do."""

import io

from curation.actions.imports import start_import, start_pasted_import
from curation.actions.learning import start_learning
from curation.actions.votes import vote_on_evidence
from curation.jobs import extracting, reading, schedule
from curation.jobs.extracting import extract_next_batch
from curation.jobs.learning import learn_next
from curation.models.papers import Abstract
from curation.models.relations import Evidence, Verdict

DONE = Abstract.objects.filter(state="done")


def upload(count):
    texts = "\n\n".join(f"Abstract number {number}." for number in range(count))
    return start_import("file", io.BytesIO(texts.encode()), None)


def test_a_paste_overtakes_a_file_that_is_being_read(db, monkeypatch):
    monkeypatch.setattr(reading, "_RECORDS_PER_BATCH", 2)
    job = upload(6)
    paste = start_pasted_import("GRB2 binds SOS1.", None)
    reading._read(job)
    assert list(DONE.all()) == [paste.abstracts.get()]


def test_a_large_batch_gives_way_to_a_paste_and_a_small_one_does_not(db, monkeypatch):
    monkeypatch.setattr(extracting, "_batch_size", 100)
    upload(15)
    reading.read_next_import()
    paste = start_pasted_import("GRB2 binds SOS1.", None)
    assert extract_next_batch()
    assert set(Abstract.objects.values_list("state", "attempts")) == {("waiting", 0)}
    extract_next_batch()
    assert DONE.count() == 10
    reading.let_pastes_through()
    assert (DONE.count(), paste.abstracts.get().evidence.count()) == (11, 1)


def test_a_paste_does_not_wait_for_learning_to_end(imported, user):
    imported("GRB2 binds SOS1.")
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    start_learning(user)
    paste = start_pasted_import("MDM2 binds TP53.", None)
    assert learn_next()
    assert paste.abstracts.get().state == "done"


def test_a_paste_waits_for_one_slow_step_at_most(db, monkeypatch):
    done_by_then = []
    monkeypatch.setattr(
        schedule, "extract_next_batch", lambda: start_pasted_import("A paste.", None)
    )
    monkeypatch.setattr(schedule, "learn_next", lambda: done_by_then.append(DONE.count()))
    assert schedule.do_some_work()
    assert done_by_then == [1]
