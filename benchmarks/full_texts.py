"""How well PDFs are read, against the JATS of the same articles, and how fast each format is.

    python -m benchmarks.full_texts FOLDER

All files are timed, and a.pdf is compared with a.jats.xml.
"""

import argparse
import re
import resource
import time
from pathlib import Path
from statistics import mean, median

from benchmarks.scratch import scratch_installation
from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.record import Record

_RUN = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upload", action="store_true", help="also time each PDF to the queue")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*"))
    read = {path: _timed(path) for path in paths if path.suffix in (".pdf", ".xml", ".nxml")}
    articles = {path: record for path, (record, _) in read.items() if record and record.body}
    scores = []
    for path in (path for path in articles if path.suffix == ".pdf"):
        if twin := articles.get(path.with_suffix(".jats.xml")):
            scores.append(runs_in_common(articles[path].body, twin.body))
            print(f"{path.name}: keeps {scores[-1][0]:.1%}, of which {scores[-1][1]:.1%} belongs")
    if scores:
        kept, belongs = map(mean, zip(*scores, strict=True))
        print(f"Mean of {len(scores)}: keeps {kept:.1%}, of which {belongs:.1%} belongs")
    for kind in ("xml", "pdf"):
        if times := [read[path][1] for path, one in articles.items() if one.body_format == kind]:
            print(
                f"{kind.upper()}: {len(times)} articles, {len(times) / sum(times):.1f} a second"
                f" of processor time; median {median(times):.3f} s, slowest {max(times):.3f} s"
            )

    if options.upload:
        with scratch_installation():
            _upload([path for path in articles if path.suffix == ".pdf"])


def _upload(paths: list[Path]) -> None:
    """Until its sentences are stored, by a worker that has its models loaded."""
    from curation.actions.imports import start_import, start_pasted_import
    from curation.jobs.schedule import do_some_work

    start_pasted_import("GRB2 binds SOS1.", None)
    while do_some_work():
        pass
    for path in paths:
        clock, spent = time.perf_counter(), _processor_seconds()
        with path.open("rb") as file:
            start_import(path.name, file, None)
        while do_some_work():
            pass
        clock, spent = time.perf_counter() - clock, _processor_seconds() - spent
        print(f"{path.name}: in the queue after {clock:.1f} s ({spent:.1f} s of processor time)")


def runs_in_common(body: str, right_body: str) -> tuple[float, float]:
    """As a share of those that are wanted, and of those that were found."""
    found, wanted = _runs(body), _runs(right_body)
    return len(found & wanted) / len(wanted), len(found & wanted) / len(found)


def _timed(path: Path) -> tuple[Record | None, float]:
    start = _processor_seconds()
    try:
        with path.open("rb") as file:
            records = [one for one in read_records(file) if isinstance(one, Record)]
    except UserError:
        records = []
    return next(iter(records), None), _processor_seconds() - start


def _processor_seconds() -> float:
    """With those of the process that opens a PDF."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _runs(body: str) -> set[tuple[str, ...]]:
    """Of words within a paragraph, without regard to case and punctuation."""
    paragraphs = (re.findall(r"\w+", line) for line in body.lower().split("\n"))
    return {
        tuple(words[n : n + _RUN]) for words in paragraphs for n in range(len(words) - _RUN + 1)
    }


if __name__ == "__main__":
    main()
