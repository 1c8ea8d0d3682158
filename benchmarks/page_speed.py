"""Times each page, vote and API request over HTTP, while a worker extracts the file's abstracts."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from requests import Response

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import Curator, Installation
from benchmarks.page_requests import changes, pages
from extraction.readers.record import Record

Request = Callable[[], Response]
_FRAGMENT = {"HX-Request": "true"}
_WAITING = "SELECT count(*) FROM curation_abstract WHERE state = 'waiting'"
_ENOUGH_WAITING = 1500  # to keep the worker busy while one kind of request is timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000_000], help="of evidence")
    parser.add_argument("--repeats", type=int, default=40)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse the data")
    options, records = options_and_abstracts(parser, 3000)
    columns = []
    for rows in options.rows:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(options.keep or scratch, str(rows))
            with Installation(folder) as installation:
                if not installation.data.exists():
                    installation.fill(rows)
                columns.append(dict(_measure(installation, records, options.repeats)))
    print(f"{'95th percentile, ms':42}", *(f"{rows:10,}" for rows in options.rows), " ratio")
    for name in columns[0]:
        times = [column[name] for column in columns]
        print(f"{name:42}", *(f"{one:10.0f}" for one in times), f"{times[-1] / times[0]:6.1f}")


def _measure(
    installation: Installation, records: list[Record], repeats: int
) -> Iterator[tuple[str, float]]:
    installation.serve()
    curator = installation.administrator()
    for name, requests in _requests(curator, repeats + 1):
        if installation.value(_WAITING) < _ENOUGH_WAITING:
            curator.upload(as_file(records, time.time_ns())).raise_for_status()
            installation.wait_for(lambda: installation.value(_WAITING) >= _ENOUGH_WAITING)
        times = list(map(_milliseconds, requests))[1:]  # the first may load a template
        yield name, statistics.quantiles(times, n=20, method="inclusive")[-1]


def _requests(curator: Curator, count: int) -> Iterator[tuple[str, Iterable[Request]]]:
    """A change comes with the page that follows it, as the browser asks for it."""
    for name, url in pages(curator.installation).items():
        yield name, [partial(curator.get, url)] * count
    counts = partial(curator.get, "/export/?q=GRB2", headers=_FRAGMENT)
    yield "counts of an export", [counts] * count
    for name, posts in changes(curator.installation, count):
        yield (
            name,
            [partial(curator.post, url, data=form, headers=_FRAGMENT) for url, form in posts],
        )


def _milliseconds(request: Request) -> float:
    began = time.perf_counter()
    request().raise_for_status()
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    main()
