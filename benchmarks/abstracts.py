"""The abstracts that a benchmark of the running installation is given."""

import argparse
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from extraction.readers import read_records
from extraction.readers.record import Record


def options_and_abstracts(
    parser: argparse.ArgumentParser, count: int
) -> tuple[argparse.Namespace, list[Record]]:
    parser.add_argument("file", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--count", type=int, default=count)
    options = parser.parse_args()
    with options.file.open("rb") as file:
        chosen = islice(read_records(file), options.skip, options.skip + options.count)
        return options, [record for record in chosen if isinstance(record, Record)]


def as_file(records: Iterable[Record], copy: int = 0) -> bytes:
    """Each `copy` has titles of its own, or it would be recognised and not extracted."""
    lines = ({"title": f"{one.title} {copy}", "abstract": one.abstract} for one in records)
    return "\n".join(map(json.dumps, lines)).encode()
