"""A process that keeps PostgreSQL running for as long as any command is using it.

Commands hold a shared lock on USERS. The system drops a lock when its holder dies, so the
database stops after the last of them, however that one ended.
"""

import fcntl
import signal
import subprocess
import sys
import time
from typing import IO

from curation.data_dir import data_file
from curation.launcher.postgres import SOCKET, Postgres
from curation.launcher.processes import try_lock, wait_until

USERS, KEEPER = "postgres.users", "postgres.keeper"
_MOST_FAILED_STARTS = 10


def main() -> None:
    with data_file(KEEPER).open("a") as keeper, data_file(USERS).open("a") as users:
        fcntl.flock(keeper, fcntl.LOCK_EX)
        postgres = Postgres()
        failed_starts = 0
        while not try_lock(users):
            server, started = postgres.start(), time.monotonic()
            _wait_while_useful(server, users)
            server.send_signal(signal.SIGINT)  # PostgreSQL's "fast" shutdown
            server.wait()
            failed_starts = failed_starts + 1 if time.monotonic() - started < 5 else 0
            if failed_starts > _MOST_FAILED_STARTS:
                sys.exit(1)
            wait_until(lambda: try_lock(users), 0.5)


def _wait_while_useful(server: subprocess.Popen[bytes], users: IO[str]) -> None:
    """A server whose socket has been cleaned away runs on, but nobody can reach it."""
    wait_until(lambda: server.poll() is not None or SOCKET.exists(), 60)
    while server.poll() is None and SOCKET.exists() and not try_lock(users):
        time.sleep(0.1)


if __name__ == "__main__":
    main()
