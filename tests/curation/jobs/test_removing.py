"""An import with more records than a request removes."""

import io
import json

import pytest

from curation.actions import import_removal
from curation.actions.imports import start_import
from curation.jobs import removing
from curation.jobs.reading import read_next_import
from curation.models.imports import Import
from curation.models.papers import Abstract
from curation.models.relations import Evidence, Relation

TEXTS = [f"GRB2 binds SOS1 in {number} cells." for number in range(7)]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    for module in (import_removal, removing):
        monkeypatch.setattr(module, "MOST_AT_ONCE", 2)


def test_it_goes_by_batches_and_spares_what_is_voted_on_meanwhile(imported, team, work, relation):
    job, (first, *_) = imported(*TEXTS, TEXTS[0]), team
    imported(TEXTS[5])
    assert "Removing: 8 left" in first.post(f"/imports/{job.id}/remove/", follow=True).text
    removing.remove_batch()
    page = first.get("/imports/").text
    assert "Removing: 6 left" in page
    assert "Resume" not in page
    assert "every 1s" in page
    first.vote(Evidence.objects.get(abstract__body=TEXTS[6]), "accepted")
    work()
    assert set(Abstract.objects.values_list("body", flat=True)) == {TEXTS[5], TEXTS[6]}
    assert relation("GRB2", "SOS1").sentences == 2
    assert not Import.objects.filter(id=job.id).exists()


def test_one_that_is_still_running_stops(team, work):
    content = "\n".join(json.dumps({"abstract": text}) for text in TEXTS).encode()
    job = start_import("test.jsonl", io.BytesIO(content), user=None)
    read_next_import()
    team[0].post(f"/imports/{job.id}/remove/")
    work()
    assert not Abstract.objects.exists()
    assert not Import.objects.exists()


def test_no_empty_relation_is_left_behind(imported, team, work):
    job = imported(*TEXTS, "MDM2 binds TP53.")
    team[0].vote(Evidence.objects.latest("id"), "accepted")
    team[0].post(f"/imports/{job.id}/remove/")
    work()
    assert list(Relation.objects.values_list("status", flat=True)) == ["accepted"]
