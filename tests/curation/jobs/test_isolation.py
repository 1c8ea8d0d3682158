import io
import json
import signal
import subprocess
import sys
import time

import pytest
from django.core.management import call_command
from django.db import OperationalError

from curation.actions.imports import start_import
from curation.jobs import reading
from curation.jobs.extracting import extract_next_batch
from curation.models.papers import Abstract
from curation.models.relations import Evidence
from curation.queries.imports import WITH_NOTES, records_of
from extraction.errors import UserError
from extraction.pipeline import Pipeline

TEXTS = ("GRB2 binds SOS1.", "A poison.", "MDM2 binds TP53.")


@pytest.fixture
def poison(monkeypatch):
    real = Pipeline.extract

    def set_effect(effect):
        def fragile(self, records, tiers, *_):
            if any("poison" in record.text for record in records):
                effect()
            return real(self, records, tiers)

        monkeypatch.setattr(Pipeline, "extract", fragile)

    return set_effect


def raising(error):
    def effect():
        raise error

    return effect


def queue(texts):
    lines = "\n".join(json.dumps({"abstract": text}) for text in texts)
    return start_import("test.jsonl", io.BytesIO(lines.encode()), None)


def test_an_abstract_that_stalls_fails_alone(imported, poison):
    def stall():
        signal.setitimer(signal.ITIMER_REAL, 0.01)  # brings the limit forward
        time.sleep(600)

    poison(stall)
    imported(*TEXTS)
    assert list(Abstract.objects.order_by("id").values_list("state", "note")) == [
        ("done", ""),
        ("failed", "Extraction failed (it took too long)."),
        ("done", ""),
    ]


def test_the_time_limit_interrupts_python_and_ends_native_code():
    program = """
from curation import isolation
isolation._SECONDS, isolation._GRACE_SECONDS = 0.05, 1
try:
    with isolation.time_limit([]):
        while True:
            pass
except TimeoutError:
    print("interrupted", flush=True)
with isolation.time_limit([]):
    sum(range(10**15))
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stdout) == (1, b"interrupted\n")
    assert ended.stderr.startswith(b"Timeout")


@pytest.mark.parametrize("error", [OperationalError, KeyboardInterrupt])
def test_a_fault_that_is_not_theirs_is_not_held_against_abstracts(db, poison, error):
    poison(raising(error))
    queue(TEXTS)
    reading.read_next_import()
    for _ in range(5):
        with pytest.raises(error):
            extract_next_batch()
    assert set(Abstract.objects.values_list("state", "attempts")) == {("waiting", 0)}


def test_extract_gives_the_others_their_lines(poison, tmp_path, capsys):
    poison(raising(RecursionError))
    (path := tmp_path / "in.jsonl").write_text("\n".join(f'{{"abstract": "{t}"}}' for t in TEXTS))
    with pytest.raises(UserError, match="Extraction failed"):
        call_command("extract", path)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(len(line["evidence"]), "error" in line) for line in lines] == [
        (1, False),
        (0, True),
        (1, False),
    ]


@pytest.mark.parametrize(
    "sentence",
    ["MDM2 binds TP53 " + "in cells " * 1000, "It binds " + "JAK2, SRC, " * 100],
    ids=["2,000 words", "200 proteins"],
)
def test_a_huge_sentence_is_skipped_and_reported(imported, relation, sentence):
    (record,) = records_of(imported(f"GRB2 binds SOS1. {sentence}only."), WITH_NOTES)
    assert record.abstract.note == "Sentences skipped as too long: 1."
    assert Evidence.objects.count() == relation("GRB2", "SOS1").sentences == 1
