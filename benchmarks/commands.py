"""Times each command, start-up included, at a usual size and at ten times that. Linux only.

Memory is the peak of the command's largest process, without PostgreSQL. Each command that needs
the embedded database also starts and stops it.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import Installation


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s {self.peak_bytes / 1e6:5.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="in the unified PPI format")
    parser.add_argument("--rows", type=int, default=100_000, help="of evidence, at the larger size")
    options, records = options_and_abstracts(parser, 1000)
    costs = []
    for share in (10, 1):
        with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
            Path(folder, "one.jsonl").write_bytes(as_file(records[:1]))
            Path(folder, "many.jsonl").write_bytes(as_file(records[::share]))
            documents = _write_share(options.corpus, share, Path(folder, "corpus.xml"))
            costs.append(dict(_measure(installation, options.rows // share)))
    print(f"Ten times: {len(records):,} abstracts, {options.rows:,} rows, {documents:,} documents")
    print(f"{'':32} {'usual':>17} {'ten times':>17}  time memory")
    for name, usual in costs[0].items():
        large = costs[1][name]
        ratios = (f"{more / less:5.1f}" for more, less in zip(large, usual, strict=True))
        print(f"{name:32} {usual} {large}", *ratios)


def _write_share(corpus: Path, share: int, path: Path) -> int:
    kept = etree.Element("corpus")
    kept.extend(list(etree.parse(corpus).iter("document"))[::share])
    path.write_bytes(etree.tostring(kept))
    return len(kept)


def _measure(installation: Installation, rows: int) -> Iterator[tuple[str, Cost]]:
    def run(line: str, *more: str, **options: Any) -> Cost:
        return _run(installation, *line.split(), *more, **options)

    yield "--help", run("--help")
    yield "evaluate --help", run("evaluate --help")
    yield "extract, one abstract", run("extract one.jsonl")
    yield "extract", run("extract many.jsonl")
    yield "extract, on one core", run("extract many.jsonl", preexec_fn=_keep_to_one_core)
    yield "evaluate, rules", run("evaluate corpus.xml --system rules")
    yield "serve until ready, first start", _serve(installation)
    installation.fill(rows)
    yield "serve until ready", _serve(installation)
    yield "export", run("export")
    yield "backup", run("backup backup.zip")
    yield "restore", run("restore backup.zip --replace")
    yield "import", run("import one.jsonl")
    yield "import --wait", run("import many.jsonl --wait")
    yield "refit", run("refit corpus.xml")


def _run(installation: Installation, *arguments: str, **options: Any) -> Cost:
    began = time.perf_counter()
    with installation.start(*arguments, stdout=subprocess.DEVNULL, **options) as command:
        _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(arguments)}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss * 1024)


def _keep_to_one_core() -> None:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


def _serve(installation: Installation) -> Cost:
    began = time.perf_counter()
    installation.serve()
    cost = Cost(time.perf_counter() - began, installation.peak_bytes("celery"))
    installation.stop()
    return cost


if __name__ == "__main__":
    main()
