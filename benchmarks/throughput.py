"""From the upload page to stored evidence, beside the bare pipeline; and each worker's memory.

Each run is of fresh processes, warmed up on the first abstracts and timed on the rest.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import Installation
from extraction.batching import in_batches
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.tiers.catalogue import QUEUE_TIERS

_WARM_UP, _BARE_BATCH = 50, 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    options, records = options_and_abstracts(parser, 650)
    warm_up = min(_WARM_UP, len(records) // 2)
    first, rest = records[:warm_up], records[warm_up:]
    bare = _bare_rate(first, rest)
    print(f"bare pipeline {bare:6.1f} abstracts/s, on {len(rest):,} with {'+'.join(QUEUE_TIERS)}")
    rates = {}
    for workers in options.workers:
        rates[workers], peak = _installed_rate(workers, first, rest)
        against_one = f", {rates[workers] / rates[1]:.2f} × one worker" if 1 in rates else ""
        print(
            f"workers: {workers:<4} {rates[workers]:6.1f} abstracts/s,"
            f" {rates[workers] / bare:.2f} × bare{against_one}; peak of each {peak / 1e6:,.0f} MB"
        )


def _bare_rate(first: list[Record], rest: list[Record]) -> float:
    pipeline = load_pipeline()
    pipeline.extract(first, QUEUE_TIERS)
    began = time.perf_counter()
    for batch in in_batches(rest, _BARE_BATCH):
        pipeline.extract(batch, QUEUE_TIERS)
    return len(rest) / (time.perf_counter() - began)


def _installed_rate(workers: int, first: list[Record], rest: list[Record]) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        installation.serve("--workers", str(workers))
        (curator,) = installation.curators(1)
        installation.wait_for(lambda: installation.ready_workers() == workers)
        for copy in range(workers):  # a message each, so that all wake up
            curator.upload(as_file(first[copy::workers], copy))
        installation.wait_for(installation.is_idle)
        content, began = as_file(rest), time.perf_counter()
        curator.upload(content).raise_for_status()
        installation.wait_for(installation.is_idle, seconds=3600)
        seconds = time.perf_counter() - began
        done = installation.value("SELECT count(*) FROM curation_abstract WHERE state = 'done'")
        return (done - len(first)) / seconds, installation.peak_bytes("celery")


if __name__ == "__main__":
    main()
