"""Someone is waiting for a paste, whatever else the worker has to do."""

import io

import pytest

from curation.actions import extracting, reading, work
from curation.actions.extracting import BatchSize, extract_next_batch
from curation.actions.importing import start_import, start_pasted_import
from curation.actions.learning import learn_next, start_learning
from curation.actions.voting import vote_on_evidence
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


def test_a_paste_goes_alone_between_two_batches(db, monkeypatch):
    monkeypatch.setattr(extracting, "_batch_size", size := BatchSize())
    size.abstracts = 2
    upload(5)
    reading.read_next_import()
    extract_next_batch()
    paste = start_pasted_import("GRB2 binds SOS1.", None)
    reading.read_next_import()
    extract_next_batch()
    assert (DONE.count(), paste.abstracts.get().state) == (3, "done")


def test_a_paste_does_not_wait_for_learning_to_end(imported, user):
    imported("GRB2 binds SOS1.")
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    start_learning(user)
    paste = start_pasted_import("MDM2 binds TP53.", None)
    assert learn_next()
    assert paste.abstracts.get().state == "done"


@pytest.mark.parametrize(
    ("seconds_each", "settles_at"),
    [(BatchSize.SECONDS / 30, 30), (0.001, BatchSize.LARGEST), (5, BatchSize.SMALLEST)],
)
def test_batches_follow_the_workers_speed(seconds_each, settles_at):
    size = BatchSize()
    for _ in range(10):
        size.adapt(size.abstracts, size.abstracts * seconds_each)
        size.adapt(1, 60)  # a paste
    assert size.abstracts == settles_at


def test_a_paste_waits_for_one_slow_step_at_most(db, monkeypatch):
    done_by_then = []
    monkeypatch.setattr(work, "count_next_shard", lambda: start_pasted_import("A paste.", None))
    monkeypatch.setattr(work, "learn_next", lambda: done_by_then.append(DONE.count()))
    assert work.do_some_work()
    assert done_by_then == [1]
