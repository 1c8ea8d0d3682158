"""The real thing: `manage.py` as its own process, on a data folder of its own."""

import itertools
import json

import psutil
import pytest

from benchmarks.installation import Installation
from curation.launcher.processes import wait_until


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture(scope="session")
def new_abstracts():
    """A file of abstracts that no other has, each with one interaction."""
    numbers = itertools.count()

    def file(count):
        texts = (f"GRB2 binds SOS1 in {next(numbers)} cells." for _ in range(count))
        return "\n".join(json.dumps({"abstract": text}) for text in texts).encode()

    return file


@pytest.fixture(scope="session")
def all_end():
    def has_ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return lambda processes, seconds: wait_until(lambda: all(map(has_ended, processes)), seconds)
