"""One running installation, whose parts are killed in turn while it imports and takes votes."""

import os
import shutil
import signal
import threading
from contextlib import contextmanager, suppress

import pytest
import requests

from benchmarks.installation import Installation
from curation.data_dir import socket_dir_for

COUNT = 400
NEWEST_TRANSACTION = "SELECT pg_current_xact_id()::xid::text::bigint"
OLDEST_SNAPSHOT = "SELECT min(backend_xmin::text::bigint) FROM pg_stat_activity"
DONE = "SELECT count(*) FROM curation_abstract WHERE state = 'done'"
UNREAD = "SELECT id FROM curation_evidence WHERE verdict = '' AND is_active ORDER BY id"
EVIDENCE_PER_ABSTRACT = """
SELECT DISTINCT state, (SELECT count(*) FROM curation_evidence WHERE abstract_id = abstract.id)
FROM curation_abstract abstract
"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("faults")) as installation:
        installation.serve()
        yield installation


@pytest.fixture(scope="module")
def curator(running, new_abstracts):
    (curator,) = running.curators(1)
    curator.upload(new_abstracts(COUNT))
    running.wait_for(running.is_idle)
    return curator


@pytest.fixture
def in_mid_import(running, curator, new_abstracts):
    """Afterwards, each abstract has been processed once and each acknowledged vote is stored."""

    @contextmanager
    def block():
        before = running.value(DONE)
        with voting(running, curator) as acknowledged:
            running.wait_for(lambda: acknowledged)
            assert curator.upload(new_abstracts(COUNT)).status_code == 302
            running.wait_for(lambda: running.value(DONE) > before)
            yield
        running.wait_for(lambda: running.is_idle() and running.health() == "ok")
        assert running.rows(EVIDENCE_PER_ABSTRACT) == [("done", 1)]
        total = running.value(DONE)
        assert total == before + COUNT == running.value("SELECT sentences FROM curation_relation")
        stored = running.rows("SELECT evidence_id FROM curation_vote")
        assert {(evidence,) for evidence in acknowledged} <= set(stored)
        assert curator.vote(running.value(UNREAD)).status_code == 302

    return block


@contextmanager
def voting(installation, curator):
    acknowledged, is_over, unread = [], threading.Event(), installation.rows(UNREAD)

    def vote():
        for (evidence,) in unread:
            if is_over.is_set():
                return
            with suppress(requests.RequestException):
                if curator.vote(evidence).status_code == 302:
                    acknowledged.append(evidence)

    voter = threading.Thread(target=vote)
    voter.start()
    try:
        yield acknowledged
    finally:
        is_over.set()
        voter.join()


def test_a_second_server_on_the_same_data_is_refused(running):
    second = running.run("serve", "--port", "0")
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "already running" in second.stderr


def test_pages_come_before_extraction(running):
    worker, web = running.processes("celery")[0], running.processes("gunicorn")[0]
    assert worker.nice() == min(web.nice() + 10, 19)
    assert os.getsid(worker.pid) == os.getsid(web.pid)  # niceness counts only within a session


def test_no_open_transaction_holds_back_vacuum(running, curator):
    now = running.value(NEWEST_TRANSACTION)
    running.wait_for(lambda: running.value(OLDEST_SNAPSHOT) > now, 30)


def test_the_database_comes_back_when_its_socket_is_cleaned_away(running, in_mid_import, all_end):
    server = running.processes("bin/postgres -D")[0]
    with in_mid_import():
        shutil.rmtree(socket_dir_for(running.data.resolve()))
        assert all_end([server], 60)


@pytest.mark.parametrize(
    "part",
    ["celery", "gunicorn", "bin/postgres -D", "launcher.keeper"],
    ids=["worker", "web server", "PostgreSQL", "keeper"],
)
def test_a_killed_part_comes_back_and_nothing_is_lost(running, in_mid_import, all_end, part):
    process = running.processes(part)[0]
    with in_mid_import():
        family = [process, *process.children(recursive=True)]
        process.kill()
        assert all_end(family, 60)


def test_a_killed_launcher_leaves_nothing_running_and_loses_nothing(
    running, in_mid_import, all_end
):
    with in_mid_import():
        processes = running.processes()
        running.stop(signal.SIGKILL)
        assert all_end(processes, 60)
        running.serve()
    processes = running.processes()
    assert running.stop() == 0
    assert all_end(processes, 2)
