"""Keeps Python's garbage collector from walking, again and again, over objects that all live on."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    was_enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For the libraries and models that a process keeps until it ends."""
    with without_collecting():
        yield
        gc.freeze()
