"""Keeps an abstract that breaks or stalls the pipeline from taking others with it."""

import faulthandler
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from curation.failures import OUTAGES
from extraction.readers.record import Record

Item = TypeVar("Item")
Result = TypeVar("Result")
# Dozens of times what the bundled models need.
_SECONDS, _SECONDS_PER_CHARACTER = 60.0, 0.001
_GRACE_SECONDS, _STANDARD_ERROR = 30.0, 2


def isolated(
    work: Callable[[list[Item]], Sequence[Result]], items: list[Item]
) -> list[Result | Exception]:
    """All at once, or else one by one, so that only the item at fault gets an exception."""
    try:
        return list(work(items))
    except OUTAGES:
        raise
    except Exception as error:
        if len(items) == 1:
            return [error]
    return [outcome for item in items for outcome in isolated(work, [item])]


@contextmanager
def time_limit(records: Sequence[Record]) -> Iterator[None]:
    """Raises TimeoutError. Where native code never lets that through, ends the process."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    seconds = _SECONDS + _SECONDS_PER_CHARACTER * sum(len(record.text) for record in records)
    earlier = signal.signal(signal.SIGALRM, _time_out)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True, file=_STANDARD_ERROR)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _time_out(*_: object) -> None:
    raise TimeoutError
