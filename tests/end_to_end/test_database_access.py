"""Who can get at the embedded database."""

import os
import subprocess
from contextlib import contextmanager

import psycopg
import pytest

from benchmarks.installation import Installation
from curation.data_dir import PASSWORD_FILE, socket_dir_for

WAIT = "print(flush=True); input()"


@contextmanager
def in_use(installation):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    installation.server = installation.start("shell", "-v", "0", "-c", WAIT, **pipes)
    try:
        assert installation.server.stdout.readline() == b"\n"
        yield installation
    finally:
        installation.server.communicate(b"\n")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A folder as 0.3.0 left it, which everyone may enter. PGPASSWORD is another server's."""
    folder = tmp_path_factory.mktemp("access")
    with Installation(folder, PGPASSWORD="another") as installation:
        installation.data.mkdir(0o755)
        made = "from django.db import connection; c = connection.cursor(); c.execute({!r})"
        statements = "CREATE TABLE kept AS SELECT 7; ALTER ROLE ppi PASSWORD NULL"
        assert installation.run("shell", "-c", made.format(statements)).stderr == ""
        postgres = installation.data / "postgres"
        for added in (installation.data / PASSWORD_FILE, postgres / "access.conf"):
            added.unlink()
        postgres.chmod(0o700)
        if os.geteuid() == 0:
            subprocess.run(["chown", "-R", "nobody:", postgres], check=True)
        with in_use(installation):
            yield installation


@pytest.mark.parametrize("password", ["", "guess"])
def test_the_database_needs_its_password(upgraded, password):
    socket_dir = str(socket_dir_for(upgraded.data.resolve()))
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(host=socket_dir, user="ppi", dbname="postgres", password=password)
    assert upgraded.value("SELECT * FROM kept") == 7


def test_the_password_is_in_one_private_file(upgraded):
    file = upgraded.data / PASSWORD_FILE
    assert (file.stat().st_uid, file.stat().st_mode & 0o777) == (os.geteuid(), 0o600)
    assert file.read_text().rpartition(":")[2] not in (upgraded.data / "postgres.log").read_text()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root starts the database as nobody")
def test_other_programs_of_nobody_cannot_read_the_files(upgraded):
    def can_list(path):
        as_nobody = {"user": "nobody", "group": 65534, "extra_groups": [], "cwd": upgraded.data}
        return subprocess.run(["ls", path], capture_output=True, **as_nobody).returncode == 0

    server = upgraded.processes("bin/postgres -D")[0]
    paths = (".", "postgres/18", f"/proc/{server.pid}/cwd/")
    assert [can_list(path) for path in paths] == [True, False, False]
