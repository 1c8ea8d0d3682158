"""Shares batches of work among processes, with only a few in memory at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import TypeVar

from extraction.errors import UserError

Item = TypeVar("Item")
Result = TypeVar("Result")
# On Linux, only the cores that `taskset` or a cluster's scheduler allows.
_CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
DEFAULT_JOBS = min(_CORES, 4)


def in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """Like `map`, and in the same order."""
    items = iter(items)
    first = list(islice(items, 3))
    if jobs == 1 or len(first) < 3:  # not worth the seconds that a process takes to start
        yield from map(work, chain(first, items))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_parent)
    running: deque[Future[Result]] = deque()
    try:
        for item in chain(first, items):
            running.append(pool.submit(work, item))
            if len(running) > 2 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenProcessPool:
        raise UserError("A process was killed, perhaps for lack of memory. Try again.") from None
    except (KeyboardInterrupt, GeneratorExit):  # nobody waits for what is still running
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
