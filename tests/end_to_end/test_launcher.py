import json
import os
import signal
import socket
import subprocess

from curation.launcher.processes import wait_until


def descendants(pid):
    """By process id, with each one's command line."""
    table = subprocess.check_output(["ps", "-axww", "-o", "pid=,ppid=,stat=,command="], text=True)
    rows = [line.split(None, 3) for line in table.splitlines()]
    found, parents = {}, [str(pid)]
    for parent in parents:
        for child, its_parent, state, command in rows:
            if its_parent == parent and not state.startswith("Z"):
                found[int(child)] = command
                parents.append(child)
    return found


def test_commands_work_without_the_server(installation):
    (installation.folder / "one.txt").write_text("GRB2 binds SOS1.")
    extracted = installation.run("extract", "one.txt")
    assert (len(json.loads(extracted.stdout)["evidence"]), extracted.stderr) == (1, "")
    assert not installation.data.exists()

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


def test_a_killed_installation_leaves_nothing_running_and_loses_nothing(installation):
    lines = (json.dumps({"abstract": f"GRB2 binds SOS1 in {n} cells."}) for n in range(1500))
    (installation.folder / "many.jsonl").write_text("\n".join(lines))
    installation.serve()
    assert "already running" in installation.run("serve", "--port", "0").stderr
    assert "Queued" in installation.run("import", "many.jsonl").stdout
    processes = descendants(installation.server.pid)
    os.kill(next(pid for pid, command in processes.items() if "celery" in command), signal.SIGKILL)
    installation.stop(signal.SIGKILL)
    assert wait_until(lambda: processes.keys().isdisjoint(descendants(0)), 30)

    installation.serve()
    assert installation.run("import", "many.jsonl", "--wait").stdout.endswith(
        "1,500 already present\n"
    )
    program = "print(Evidence.objects.count(), Relation.objects.get().papers)"
    assert installation.run("shell", "-v", "0", "-c", program).stdout == "1500 1500\n"
    processes = descendants(installation.server.pid)
    assert installation.stop() == 0
    assert wait_until(lambda: processes.keys().isdisjoint(descendants(0)), 2)
