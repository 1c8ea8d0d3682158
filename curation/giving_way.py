"""Drops a long computation as soon as something more urgent is waiting."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LOOKS = 0.15  # of processor time


class GaveWay(BaseException):
    """No Exception, which would be taken for a failure of the work."""


@contextmanager
def giving_way(is_needed: Callable[[], bool]) -> Iterator[None]:
    """GaveWay can be raised at any line, so the block must only compute, and not store."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return

    def look(*_: object) -> None:
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)  # until this look is over
        if is_needed():
            raise GaveWay
        signal.signal(signal.SIGVTALRM, look)

    signal.signal(signal.SIGVTALRM, look)
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)
