"""The real thing: `manage.py` as its own process, on a data folder of its own."""

import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from curation.launcher.processes import wait_until

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class Installation:
    def __init__(self, folder):
        self.folder, self.data, self.log = folder, folder / "my data", folder / "serve.log"
        self.environment = {**os.environ, "PPI_DATA_DIR": "my data"}
        del self.environment["DJANGO_SETTINGS_MODULE"]
        self.server = None

    def run(self, *arguments):
        return subprocess.run(
            [*MANAGE, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=180,
        )

    def serve(self):
        with self.log.open("w") as log:
            self.server = subprocess.Popen(
                [*MANAGE, "serve", "--port", "0", "--workers", "1"],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        wait_until(lambda: self.printed(r"running at") or self.server.poll() is not None, 180)
        self.address = self.printed(r"http://127\.0\.0\.1:\d+")
        assert self.is_healthy(), self.log.read_text()

    def printed(self, pattern):
        return next(iter(re.findall(pattern, self.log.read_text())), None)

    def is_healthy(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{self.address}/healthz", timeout=10).status == 200
        except urllib.error.URLError:
            return False

    def stop(self, how=signal.SIGINT):
        self.server.send_signal(how)
        return self.server.wait(60)


@pytest.fixture
def installation(tmp_path):
    installation = Installation(tmp_path)
    yield installation
    if installation.server and installation.server.poll() is None:
        installation.stop()
