"""Imports, votes, corrections and extracting again, round after round. Linux only.

Each round brings abstracts that the worker has not seen and removes those of the round before, so
what is stored stays the same size but for the votes. Memory and the database must then level off.
"""

import argparse
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import Curator, Installation
from extraction.batching import in_batches
from extraction.readers.record import Record

_A_ROUND, _CURATORS = 500, 4
_ARTICLE = Path(__file__).resolve().parents[1] / "curation/samples/article.xml"
_PAGES = ("/", "/?status=likely", "/papers/", "/evaluation/", "/imports/", "/export/")
_PARTS = {"worker": "celery", "web": "gunicorn", "PostgreSQL": "^postgres: |bin/postgres"}
_SIZE = "SELECT pg_database_size(current_database())"
_ASSERTED = "SELECT id FROM curation_evidence WHERE claim = 'asserted'"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    options, records = options_and_abstracts(parser, 40_000)
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        installation.serve()
        administrator, is_over = installation.administrator(), threading.Event()
        administrator.upload(as_file(records[:_A_ROUND]))
        installation.wait_for(installation.is_idle)
        sentences = [one for (one,) in installation.rows(_ASSERTED)]
        with ThreadPoolExecutor(_CURATORS) as pool:
            voting = [
                pool.submit(_vote, curator, sentences, is_over)
                for curator in installation.curators(_CURATORS)
            ]
            try:
                _go_round(administrator, records[_A_ROUND:], sentences, options.minutes)
            finally:
                is_over.set()
        acknowledged = sum(one.result() for one in voting)
        print(f"The worker's peak: {installation.peak_bytes('celery') / 1e6:.0f} MB")
        print(f"{acknowledged:,} votes. The server's messages:\n{installation.log.read_text()}")


def _go_round(
    administrator: Curator, records: list[Record], sentences: list[int], minutes: float
) -> None:
    installation, began = administrator.installation, time.monotonic()
    print("minutes", "abstracts", *(f"{name}, MB" for name in (*_PARTS, "database")), sep="\t")
    for number, batch in enumerate(cycle(in_batches(records, _A_ROUND)), 1):
        _one_round(administrator, batch, sentences[number % len(sentences)])
        sizes = [_bytes_of(installation, pattern) for pattern in _PARTS.values()]
        megabytes = (f"{size / 1e6:.0f}" for size in (*sizes, installation.value(_SIZE)))
        passed = (time.monotonic() - began) / 60
        print(f"{passed:.1f}", number * _A_ROUND, *megabytes, sep="\t", flush=True)
        if passed >= minutes:
            return


def _one_round(administrator: Curator, batch: list[Record], sentence: int) -> None:
    installation = administrator.installation

    def post(url: str, **form: object) -> None:
        administrator.post(url, data=form).raise_for_status()

    for (earlier,) in installation.rows("SELECT id FROM curation_import WHERE id > 1"):
        post(f"/imports/{earlier}/remove/")
    installation.wait_for(installation.is_idle)
    post("/tiers/", tiers="default")
    for content in (as_file(batch), _ARTICLE.read_bytes()):
        administrator.upload(content).raise_for_status()
    post(f"/evidence/{sentence}/correction/", protein="HGNC:11998", scope="everywhere")
    post(f"/corrections/{installation.value('SELECT max(id) FROM curation_correction')}/undo/")
    administrator.get("/export/interactions.csv").raise_for_status()
    installation.wait_for(installation.is_idle)


def _vote(curator: Curator, sentences: list[int], is_over: threading.Event) -> int:
    """Returns how many votes were acknowledged. A correction may refuse one, but nothing fails."""
    chance, acknowledged = random.Random(curator.session), 0
    while not is_over.wait(chance.uniform(0, 4)):
        answer = curator.vote(chance.choice(sentences), chance.choice(["accepted", "rejected"]))
        if answer.status_code != 409:
            answer.raise_for_status()
            acknowledged += 1
            for page in (answer.headers["Location"], chance.choice(_PAGES)):
                curator.get(page).raise_for_status()
    return acknowledged


def _bytes_of(installation: Installation, pattern: str) -> int:
    """Memory that several of the processes share counts once."""
    sizes = []
    for process in installation.processes(pattern):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info().pss)
    return sum(sizes)


if __name__ == "__main__":
    main()
