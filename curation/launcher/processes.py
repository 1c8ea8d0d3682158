"""Small pieces of process handling that the launcher's parts share."""

import ctypes
import fcntl
import signal
import sys
import time
from collections.abc import Callable
from typing import IO

_PR_SET_PDEATHSIG = 1


def stop_with_parent(signal_number: signal.Signals) -> Callable[[], None] | None:
    """A `preexec_fn` that leaves no orphan even after `kill -9`. Only Linux can do this."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, signal_number)


def try_lock(file: IO[str]) -> bool:
    """Takes the file for this process alone, if no other holds it. Closing it lets go."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
