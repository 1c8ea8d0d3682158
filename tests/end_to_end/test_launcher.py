import json
import socket

from curation import __version__

# Each worker is a fork, to spare it loading the models again.
CRASHING_WORKERS = """
import os, signal
from django.db import connection
from curation.jobs.installed_pipeline import loaded_pipeline
from curation.jobs.schedule import do_some_work, is_work_waiting
from extraction.pipeline import Pipeline

def fatal(self, records, tiers, *_, real=Pipeline.extract):
    if any("poison" in record.text for record in records):
        os.kill(os.getpid(), signal.SIGKILL)
    return real(self, records, tiers)

loaded_pipeline()
Pipeline.extract = fatal
for _ in range(4):
    connection.close()
    if not os.fork():
        while is_work_waiting():
            do_some_work()
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
for one in Abstract.objects.order_by("id"):
    print(one.state, Evidence.objects.filter(abstract=one).count(), one.note)
"""


def test_commands_work_without_the_server(installation):
    (installation.folder / "one.txt").write_text("GRB2 binds SOS1.")
    extracted = installation.run("extract", "one.txt")
    assert (len(json.loads(extracted.stdout)["evidence"]), extracted.stderr) == (1, "")
    assert not installation.data.exists()

    unknown = installation.run("changepassword", "nobody")
    assert unknown.stderr == "CommandError: user 'nobody' does not exist\n"
    missing = installation.run("import", "one.txt", "two.txt")
    assert (missing.returncode, missing.stderr) == (
        1,
        "Error: two.txt: No such file or directory.\n",
    )
    assert installation.run("import", "one.txt", "--wait").stdout == "one.txt: 1 imported\n"
    assert installation.run("export", "--format", "csv").stdout.startswith("protein_a,")
    assert not list(installation.data.glob("postgres/*/postmaster.pid"))
    assert installation.data.stat().st_mode & 0o077 == 0

    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = installation.run("serve", "--port", str(busy.getsockname()[1]))
    assert (refused.returncode, "Choose another with --port" in refused.stderr) == (1, True)


def test_help_explains_the_products_own_commands(installation):
    listed = installation.run("--help").stdout
    assert ("  backup          Writes everything" in listed, "makemigrations" in listed) == (
        True,
        False,
    )
    assert installation.run("--version").stdout == f"PPI Curator {__version__}\n"


def test_an_abstract_that_kills_the_process_fails_alone(installation):
    texts = ("GRB2 binds SOS1.", "A poison.", "MDM2 binds TP53.")
    lines = (json.dumps({"abstract": text}) for text in texts)
    (installation.folder / "three.jsonl").write_text("\n".join(lines))
    installation.run("import", "three.jsonl")
    printed = installation.run("shell", "-v", "0", "-c", CRASHING_WORKERS)
    assert printed.stdout.splitlines() == [
        *("-9", "-9", "-9", "0"),
        "done 1 ",
        "failed 0 Extraction failed (it kept stopping the worker).",
        "done 1 ",
    ], printed.stderr
