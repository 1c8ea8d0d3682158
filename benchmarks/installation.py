"""The real thing, for benchmarks and end-to-end tests: its own processes, used over HTTP."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
import requests

from curation.addresses import embedded_database_url
from curation.launcher.processes import wait_until
from curation.locks import Lock

MANAGE = (sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py"))
_NOT_INHERITED = "DJANGO_SETTINGS_MODULE DATABASE_URL CELERY_BROKER_URL PPI_URL PPI_SECRET_KEY"
_PATIENCE = 180
_SIGN_IN = """
from django.test import Client
for number in range({count}):
    client = Client()
    client.force_login(User.objects.get_or_create(username=f"curator{{number}}")[0])
    print(client.session.session_key)
"""
_PROMOTE = """
from curation.actions.tokens import create_token
User.objects.filter(username="curator0").update(is_superuser=True)
print(create_token(User.objects.get(username="curator0"), "benchmark"))
"""
_UNFINISHED = """
SELECT EXISTS (SELECT FROM curation_import WHERE NOT is_read OR is_being_removed)
    OR EXISTS (SELECT FROM curation_regrouping)
    OR EXISTS (SELECT FROM curation_knownupload WHERE problem = '')
    OR EXISTS (SELECT FROM curation_geneupload WHERE problem = '')
    OR EXISTS (SELECT FROM curation_abstract WHERE state = 'waiting')
    OR EXISTS (SELECT FROM curation_abstract WHERE state = 'done'
               AND tier_choice < (SELECT max(id) FROM curation_tierchoice))
"""


class Installation:
    """Used as a context manager, it leaves nothing running."""

    def __init__(self, folder: Path, program: Sequence[str] = MANAGE, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data, self.log = folder, folder / "my data", folder / "serve.log"
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED.split()}
        self.environment = {**inherited, "PPI_DATA_DIR": "my data", **settings}
        self.program, self.address = program, ""
        self.server: subprocess.Popen[bytes] | None = None
        self._connection: psycopg.Connection[Any] | None = None

    def __enter__(self) -> "Installation":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        )

    def start(self, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        command = [*self.program, *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)

    def fill(self, rows: int) -> None:
        """With so many made-up rows of evidence, in place of all data."""
        filling = f"from benchmarks.made_up import fill; fill({rows})"
        if self.start("shell", "--no-imports", "-c", filling).wait():
            raise RuntimeError("The database could not be filled.")

    def serve(self, *options: str) -> None:
        arguments = ("serve", "--port", "0", "--workers", "1", *options)
        with self.log.open("w") as log:
            server = self.server = self.start(*arguments, stdout=log, stderr=log)
        self.wait_for(lambda: self.printed("is running") or server.poll() is not None)
        if server.poll() is not None:
            raise RuntimeError(self.log.read_text())
        self.address = self.printed(r"http://127\.0\.0\.1:\d+") or ""

    def stop(self, how: signal.Signals = signal.SIGINT) -> int | None:
        if self._connection:
            self._connection.close()
        if self.server:
            self.server.send_signal(how)
        return self.server.wait(60) if self.server else None

    def printed(self, pattern: str) -> str | None:
        return next(iter(re.findall(pattern, self.log.read_text())), None)

    def wait_for(self, condition: Callable[[], object], seconds: float = _PATIENCE) -> None:
        """While the database or the web server is away, the condition does not hold."""

        def holds() -> object:
            with suppress(psycopg.OperationalError, requests.RequestException):
                return condition()
            return False

        if not wait_until(holds, seconds):
            raise TimeoutError(self.log.read_text())

    def health(self) -> str:
        return Curator(self).get("/healthz").text

    def ready_workers(self) -> int:
        locks = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = %s"
        return int(self.value(locks, int(Lock.WORKER_PRESENCE)))

    def is_idle(self) -> bool:
        return not self.value(_UNFINISHED)

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        if not self._connection or self._connection.closed:
            url = self.environment.get("DATABASE_URL", embedded_database_url(self.data.resolve()))
            self._connection = psycopg.connect(url, autocommit=True)
        cursor = self._connection.execute(query, parameters or None)
        return cursor.fetchall() if cursor.description else []

    def value(self, query: str, *parameters: object) -> Any:
        return self.rows(query, *parameters)[0][0]

    def processes(self, pattern: str = "") -> list[psutil.Process]:
        """Those that `serve` started and whose command line matches, parents first."""
        found = []
        for process in psutil.Process(self.server.pid).children(True) if self.server else ():
            with suppress(psutil.Error):
                if re.search(pattern, " ".join(process.cmdline())):
                    found.append(process)
        return found

    def peak_bytes(self, pattern: str) -> int:
        """Of the largest such process. Only Linux reports this for one that still runs."""
        statuses = (Path(f"/proc/{one.pid}/status").read_text() for one in self.processes(pattern))
        return 1024 * max(map(int, re.findall(r"VmHWM:\s*(\d+)", "".join(statuses))))

    def curators(self, count: int) -> list["Curator"]:
        """Each signed in to an account of its own."""
        made = self.run("shell", "-c", _SIGN_IN.format(count=count))
        made.check_returncode()
        return [Curator(self, session) for session in made.stdout.split()[-count:]]

    def administrator(self) -> "Curator":
        """Signed in, and with a token for the API."""
        (curator,) = self.curators(1)
        token = self.run("shell", "-c", _PROMOTE).stdout.split()[-1]
        curator.http.headers["Authorization"] = f"Bearer {token}"
        return curator


class Curator:
    def __init__(self, installation: Installation, session: str = "") -> None:
        self.installation, self.session = installation, session
        self.http, token = requests.Session(), "t" * 32
        self.http.trust_env = False  # no proxy
        self.http.cookies.update({"ppi_session": session, "ppi_csrf": token})
        self.http.headers["X-CSRFToken"] = token

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.http.get(self.installation.address + path, timeout=_PATIENCE, **options)

    def post(self, path: str, **options: Any) -> requests.Response:
        return self.http.post(self.installation.address + path, timeout=_PATIENCE, **options)

    def upload(self, content: bytes) -> requests.Response:
        return self.post("/imports/", files={"files": ("upload", content)}, allow_redirects=False)

    def paste(self, text: str) -> requests.Response:
        return self.post("/imports/", data={"text": text}, allow_redirects=False)

    def vote(self, evidence_id: int, verdict: str = "accepted") -> requests.Response:
        """The answer is a redirect to the next thing to read."""
        path = f"/evidence/{evidence_id}/vote/"
        return self.post(path, data={"verdict": verdict}, allow_redirects=False)
