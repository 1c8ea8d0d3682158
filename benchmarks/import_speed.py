"""Storing PubMed XML files, beside only parsing them; then the pages of a full list of IDs.

Extraction and fetching are left out. Give a small file first, to compare the peaks of memory.
"""

import argparse
import gzip
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lxml import etree

from benchmarks.scratch import scratch_installation
from extraction.readers.pmid_lists import MOST_PMIDS

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.xml.gz")
    files = parser.parse_args().files
    with scratch_installation():
        for path in files:
            _store_file(path)
        for count in (20, MOST_PMIDS):
            _store_list(count)


def _store_file(path: Path) -> None:
    from curation.actions.imports import start_import

    with path.open("rb") as file:
        job = start_import(path.name, file, None)
    storing, spent = _read_next()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_PER_RSS_UNIT
    ratio = storing / _seconds(partial(_parse, path))
    job.refresh_from_db()
    print(
        f"{path.name}: {job.record_count:,} records in {spent},"
        f" {ratio:.1f} × lxml alone; peak so far {peak / 1e6:.0f} MB"
    )


def _parse(path: Path) -> None:
    with gzip.open(path) as file:
        for _, article in etree.iterparse(file, tag="PubmedArticle", resolve_entities=False):
            article.clear()


def _store_list(count: int) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from curation.models.imports import Import

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create(username=str(count)))
    text = "\n".join(str(20_000_000 + number) for number in range(count))
    pasting = _seconds(lambda: client.post("/imports/", {"pmids": text}))
    print(f"{count:,} IDs: pasted in {pasting:.2f} s, listed in {_read_next()[1]}")
    page = f"/imports/{Import.objects.latest('id').id}/"
    for url in ("/imports/", page, f"{page}?outcome=failed", f"{page}?after={count - 10}"):
        times = sorted(_seconds(partial(client.get, url)) for _ in range(20))
        print(f"  {url:32} {times[-2] * 1000:4.0f} ms at the 95th percentile")
    print(f"  download {_seconds(lambda: client.get(f'{page}outcomes.csv').getvalue()):.2f} s")


def _read_next() -> tuple[float, str]:
    from curation.jobs.reading import read_next_import

    cpu, seconds = time.process_time(), _seconds(read_next_import)
    return seconds, f"{seconds:.1f} s ({time.process_time() - cpu:.1f} s of CPU in Python)"


def _seconds(run: Callable[[], object]) -> float:
    began = time.perf_counter()
    run()
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
