"""The worker is killed in the middle of each kind of job, and the next one finishes it."""

import psutil
import pytest

from benchmarks.installation import Installation
from tests.articles import jats

COUNT = 1000
SENTENCES = "SELECT sentences FROM curation_relation WHERE status <> 'withdrawn'"
KNOWN = "".join(
    f"uniprotkb:{a}\tuniprotkb:{b}" + "\t-" * 13 + "\n"
    for a, b in (("P62993", "Q07890"), ("P04637", "Q00987"))
)
IS_HELD_UP = "SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted)"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("jobs")) as installation:
        installation.serve()
        yield installation


def kill_worker(running):
    (worker,) = running.processes("celery")
    worker.kill()
    psutil.wait_procs([worker], 0.2)


def kill_at(running, lock, start):
    """Once the job has done part of its transaction, and waits for the `lock`."""
    running.rows(f"BEGIN; {lock}")
    start().raise_for_status()
    running.wait_for(lambda: running.value(IS_HELD_UP), 30)
    kill_worker(running)
    running.rows("ROLLBACK")


def test_every_job_is_done_exactly_once(running, new_abstracts):
    curator = running.administrator()
    curator.upload(new_abstracts(COUNT))
    running.wait_for(running.is_idle)
    first, last = running.rows("SELECT min(id), max(id) FROM curation_evidence")[0]

    form = {"protein": "HGNC:11188", "scope": "everywhere", "name": "second"}
    late_sentence = f"SELECT FROM curation_evidence WHERE id = {last} FOR UPDATE"
    kill_at(
        running, late_sentence, lambda: curator.post(f"/evidence/{first}/correction/", data=form)
    )
    assert 0 < running.value("SELECT done FROM curation_regrouping") < COUNT
    running.wait_for(running.is_idle)
    assert running.rows(SENTENCES) == [(COUNT,)]

    known = {"file": ("known.txt", KNOWN)}
    kill_at(
        running,
        "LOCK curation_knownpair IN SHARE MODE",
        lambda: curator.post("/known/", files=known),
    )
    table = {
        "files": {"file": ("genes.csv", b"symbol,ncbi_gene\nRAD98,900001")},
        "data": {"organism": "yeast"},
    }
    running.wait_for(running.is_idle)
    assert running.rows("SELECT size FROM curation_knownfile") == [(2,)]

    late_record = f"SELECT FROM curation_importedrecord WHERE position = {COUNT // 2} FOR UPDATE"
    kill_at(running, late_record, lambda: curator.post("/imports/1/remove/"))
    assert 0 < running.value("SELECT count(*) FROM curation_paper") < COUNT
    running.wait_for(running.is_idle)
    assert running.rows(SENTENCES) == [(1,)]  # of the paper with the correction

    kill_at(
        running,
        "LOCK curation_genetable IN SHARE MODE",
        lambda: curator.post("/names/tables/", **table),
    )
    running.wait_for(running.is_idle)
    assert running.rows("SELECT size FROM curation_genetable") == [(1,)]

    kill_at(
        running, "LOCK curation_evidence IN SHARE MODE", lambda: curator.upload(jats().encode())
    )
    running.wait_for(running.is_idle)
    assert running.rows(
        "SELECT section FROM curation_evidence WHERE is_active AND id > %s ORDER BY 1", last
    ) == [("abstract",), ("results",)]
