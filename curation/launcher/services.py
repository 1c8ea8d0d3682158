"""Runs the web server and the workers, and starts again any that dies."""

import errno
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from curation.launcher.database import CODE_ROOT
from curation.launcher.processes import stop_with_parent, wait_until
from extraction.errors import UserError

_SHORTEST_HEALTHY_RUN, _SHORTEST_PAUSE = 20, 3  # seconds since the last start
_MOST_QUICK_DEATHS = 3


@dataclass
class Service:
    name: str
    arguments: list[str]
    pass_fds: tuple[int, ...] = ()
    process: subprocess.Popen[bytes] | None = None
    started: float = 0.0
    quick_deaths: int = 0

    def keep_running(self, *, may_give_up: bool) -> None:
        if self.process:
            if self.process.poll() is None or time.monotonic() - self.started < _SHORTEST_PAUSE:
                return
            was_quick = time.monotonic() - self.started < _SHORTEST_HEALTHY_RUN
            self.quick_deaths = self.quick_deaths + 1 if was_quick else 0
            if may_give_up and self.quick_deaths >= _MOST_QUICK_DEATHS:
                raise UserError(f"The {self.name} keeps stopping; its messages are above.")
            print(f"The {self.name} stopped and is being started again.", file=sys.stderr)
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", *self.arguments],
            cwd=CODE_ROOT,
            stdin=subprocess.DEVNULL,
            pass_fds=self.pass_fds,
            # Out of Ctrl-C's reach. Not a session, across which Linux would ignore niceness.
            process_group=0,
            preexec_fn=stop_with_parent(signal.SIGTERM),
        )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and (
            error.errno == errno.EADDRNOTAVAIL or (error.errno or 0) < 0
        ):
            raise UserError(f"{host} is not an address of this machine.") from None
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise UserError(
            f"Port {port} cannot be used: {reason}. Choose another with --port."
        ) from None


def web_server(listener: socket.socket) -> Service:
    options = "--workers 2 --threads 4 --preload --graceful-timeout 3 --log-level warning"
    options += " --keep-alive 0"  # or a vote can meet a connection just as it is being closed
    bind = f"--bind=fd://{listener.fileno()}"
    arguments = ["gunicorn", "curation.wsgi", bind, "--no-control-socket"]
    return Service("web server", [*arguments, *options.split()], (listener.fileno(),))


def worker(number: int) -> Service:
    options = "--pool solo --loglevel warning --without-gossip --without-mingle --without-heartbeat"
    arguments = [
        "celery",
        "--quiet",
        "--app",
        "curation.tasks",
        "worker",
        f"--hostname={number}@%h",
    ]
    return Service("worker", [*arguments, *options.split()])


@contextmanager
def stopping_afterwards(services: list[Service]) -> Iterator[None]:
    try:
        yield
    finally:
        processes = [service.process for service in services if service.process]
        for process in processes:
            process.terminate()
        try:
            wait_until(lambda: all(process.poll() is not None for process in processes), 8)
        finally:
            # Safe at any moment: unfinished work is rolled back and done at the next start.
            for process in processes:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
