"""Debian's PostgreSQL and Redis on loopback. Each "machine" has a folder that no other reads."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
import pytest

from benchmarks.installation import Curator, Installation
from curation.launcher.processes import stop_with_parent, wait_until
from tests.conftest import unavailable

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^kombu'"
BUSY = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'"
EVIDENCE = "SELECT count(*), count(DISTINCT abstract_id) FROM curation_evidence"
AWKWARD = '{"title": "Tab\\t, \\\\N, \\\\. and\\r\\nκ 水", "abstract": "MDM2 binds TP53."}'
# Unlike the bundled model, this one accepts every pair. Stored abstracts are left as they are.
RETRAIN = """
from dataclasses import replace
from extraction.bundled import BUNDLED
from extraction.tiers.fcg.model_files import model_as_bytes, model_from

model = replace(model_from((BUNDLED / "fcg.npz").read_bytes()), bias=1000.0)
OwnModel.objects.create(content=model_as_bytes(model))
TierChoice.objects.create(id=0, user=User.objects.first(), tiers=["rules", "fcg"])
"""


class Server:
    def __init__(self, command, **options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.command, self.options = [*command, str(self.port)], options
        self.start()

    def start(self):
        orphan_guard = stop_with_parent(signal.SIGINT)
        self.process = subprocess.Popen(self.command, preexec_fn=orphan_guard, **self.options)
        assert wait_until(self.answers, 60)

    def answers(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0

    def close(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(60)


@pytest.fixture(scope="module")
def database_url():
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not programs:
        unavailable("needs Debian's postgresql")
    owner = {"cwd": "/", "user": "nobody" if os.geteuid() == 0 else None}
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, owner["user"] or os.geteuid())
        password = os.urandom(12).hex()
        Path(folder, "password").write_text(password)
        create = [programs, "-D", f"{folder}/data", "-U", "admin", "-E", "UTF8", "--no-sync"]
        secured = ["-A", "scram-sha-256", "--pwfile", f"{folder}/password", "--locale=C.UTF-8"]
        subprocess.run([*create, *secured], check=True, capture_output=True, **owner)
        start = [programs.with_name("postgres"), "-D", f"{folder}/data", "-k", "", "-F"]
        with closing(Server([*start, "-h", "127.0.0.1", "-p"], **owner)) as server:
            address = f"{password}@127.0.0.1:{server.port}"
            admin = Installation(
                Path(folder), DATABASE_URL=f"postgresql://admin:{address}/postgres"
            )
            admin.wait_for(lambda: admin.value("SELECT true"))
            admin.stop()
            with psycopg.connect(admin.environment["DATABASE_URL"], autocommit=True) as connection:
                connection.execute(f"CREATE USER ppi PASSWORD '{password}'")  # no superuser
                connection.execute("CREATE DATABASE ppi OWNER ppi")
            yield f"postgresql://ppi:{address}/ppi"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    if not shutil.which("redis-server"):
        unavailable("needs Debian's redis-server")
    command = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--port"]
    with closing(Server(command, cwd=tmp_path_factory.mktemp("redis"))) as server:
        yield server


@pytest.fixture(scope="module")
def machine(database_url, redis, tmp_path_factory):
    settings = {
        "DATABASE_URL": database_url,
        "CELERY_BROKER_URL": f"redis://127.0.0.1:{redis.port}",
    }
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(
            Installation(tmp_path_factory.mktemp(name), **settings)
        )


@pytest.fixture(scope="module")
def moved(machine, tmp_path_factory, new_abstracts):
    """A laptop's backup, restored on the web server's machine, and what each then held."""
    with Installation(tmp_path_factory.mktemp("laptop")) as laptop:
        laptop.serve()
        (curator,) = laptop.curators(1)
        curator.upload(new_abstracts(3) + b"\n" + AWKWARD.encode())
        laptop.wait_for(laptop.is_idle)
        curator.vote(laptop.value("SELECT min(id) FROM curation_evidence"))
        curator.post("/api/tokens/", data={"name": "A script"})
        assert laptop.run("backup", "backup.zip").returncode == 0
        before = contents(laptop)
    web = machine("web")
    restored = web.run("restore", str(laptop.folder / "backup.zip"))
    assert restored.stdout == "Restored. Papers: 4. Votes: 1.\n", restored.stderr
    after = contents(web)
    web.serve("--workers", "0")
    return web, Curator(web, curator.session), before, after


@pytest.fixture(scope="module")
def cluster(moved, machine):
    web, curator, _, _ = moved
    workers = [machine("worker"), machine("worker")]
    for worker in workers:
        worker.serve("--no-web")
    web.wait_for(lambda: web.ready_workers() == 2)
    return web, curator, workers


@contextmanager
def frozen_while_idle(process, installation):
    def freeze():
        process.resume()
        time.sleep(0.05)
        process.suspend()
        time.sleep(0.05)
        return not installation.value(BUSY)

    try:
        installation.wait_for(freeze)
        yield
    finally:
        process.resume()


def contents(installation):
    tables = {table for (table,) in installation.rows(TABLES)} - {"django_migrations"}
    sequences = "SELECT sequencename, last_value FROM pg_sequences WHERE sequencename ~ '^cur'"
    found = {table: installation.rows(f"SELECT * FROM {table} ORDER BY 1") for table in tables}
    return found | dict(installation.rows(sequences))


def test_a_backup_moves_everything_from_the_embedded_database(moved):
    web, curator, before, after = moved
    assert len(before["curation_evidence"]) == 4
    assert after == before
    assert "MDM2" in curator.get("/").text  # still signed in, so the secret key came too
    assert web.health() == "no worker"
    assert web.run("backup", "again.zip").returncode == 0
    assert "Stop PPI Curator" in web.run("restore", "again.zip", "--replace").stderr


def test_a_broker_outage_loses_nothing(cluster, redis, new_abstracts):
    web, curator, _ = cluster
    stored = web.value(EVIDENCE)
    curator.upload(new_abstracts(300))
    web.wait_for(lambda: web.value(EVIDENCE) > stored)
    redis.close(signal.SIGKILL)
    assert curator.upload(new_abstracts(10)).status_code == 302
    evidence = web.value("SELECT max(id) FROM curation_evidence")
    assert curator.vote(evidence).status_code == 302
    refused = web.run("serve", "--no-web")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "Check CELERY_BROKER_URL" in refused.stderr
    web.wait_for(lambda: web.value(EVIDENCE) >= stored + 300)
    curator.upload(new_abstracts(10))  # no worker is busy now, and none can be woken
    redis.start()
    web.wait_for(web.is_idle)
    assert web.rows(EVIDENCE) == [(stored + 320, stored + 320)]
    assert web.value("SELECT max(evidence_id) FROM curation_vote") == evidence


def test_uploads_and_a_retrained_model_reach_each_worker(cluster):
    web, curator, workers = cluster
    assert web.run("shell", "-c", RETRAIN).stderr == ""
    for number, resting in enumerate(workers):
        (process,) = resting.processes("celery")
        with frozen_while_idle(process, web):
            curator.upload(f"GRB2 and SOS1 were each measured in {number} cells.".encode())
            web.wait_for(web.is_idle)
            assert (
                web.value("SELECT count(*) FROM curation_evidence WHERE tier = 'fcg'") == number + 1
            )
    assert not any(worker.data.exists() for worker in workers)


def test_the_documented_set_up_behind_a_proxy(moved, machine):
    site, proxied = "https://ppi.example.org", machine("proxied")
    proxied.environment["PPI_URL"] = site
    assert "PPI_SECRET_KEY" in proxied.run("check").stderr
    proxied.environment["PPI_SECRET_KEY"] = (moved[0].data / "secret-key").read_text()
    checked = proxied.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.stdout == "System check identified no issues (2 silenced).\n", checked.stderr

    proxied.serve("--workers", "0")
    curator = Curator(proxied, moved[1].session)  # signed in at the other web server
    assert curator.get("/", allow_redirects=False).headers["Location"] == f"{site}/"
    assert proxied.health() in ("ok", "no worker")
    curator.http.headers.update({"Host": "ppi.example.org", "X-Forwarded-Proto": "https"})
    page = curator.get("/", allow_redirects=False)
    assert (page.status_code, "Strict-Transport-Security" in page.headers) == (200, True)
    assert "Secure" in page.headers["Set-Cookie"]
    for origin, status in ((site, 302), ("https://other.example.org", 403)):
        curator.http.headers["Origin"] = origin
        assert curator.paste("MDM2 binds TP53 again.").status_code == status
    assert curator.get("/", headers={"Host": "other.example.org"}).status_code == 400
