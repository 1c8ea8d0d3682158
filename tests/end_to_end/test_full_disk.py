import shutil
import subprocess
from contextlib import suppress

import pytest

from benchmarks.installation import Installation


@pytest.fixture
def on_small_disk(tmp_path):
    installation = Installation(tmp_path)
    installation.data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=250m,mode=700", "tmpfs", installation.data]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system, which CI cannot install")
    try:
        with installation:
            yield installation
    finally:
        subprocess.run(["umount", "--lazy", installation.data], check=True)


def fill(installation, leaving):
    size = shutil.disk_usage(installation.data).free - leaving
    with suppress(OSError), (installation.data / "filler").open("ab", buffering=0) as filler:
        filler.write(bytes(size))


def test_a_full_disk_is_named_and_loses_nothing(on_small_disk, new_abstracts):
    installation = on_small_disk
    fill(installation, leaving=0)
    refused = installation.run("serve", "--port", "0")
    assert (refused.returncode, refused.stderr) == (
        1,
        f"Error: The disk that holds {installation.data} is full. Free some space.\n",
    )
    (installation.data / "filler").unlink()

    installation.serve()
    (curator,) = installation.curators(1)
    curator.upload(new_abstracts(300))
    installation.wait_for(lambda: installation.value("SELECT count(*) FROM curation_evidence"))
    fill(installation, leaving=30_000_000)
    installation.wait_for(lambda: installation.printed("is full"))
    assert installation.health() == "disk full"
    assert "disk is full" in curator.upload(new_abstracts(1)).text
    evidence = installation.value("SELECT min(id) FROM curation_evidence")
    assert curator.vote(evidence).status_code == 302

    fill(installation, leaving=0)  # and PostgreSQL cannot start again
    installation.processes("bin/postgres -D")[0].kill()
    installation.wait_for(lambda: "disk is full" in curator.get("/").text)
    (installation.data / "filler").unlink()
    installation.wait_for(lambda: installation.health() == "ok" and installation.is_idle())
    assert installation.value("SELECT count(*) FROM curation_evidence") == 300
    assert installation.rows("SELECT evidence_id FROM curation_vote") == [(evidence,)]
