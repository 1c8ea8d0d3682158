"""The abstracts that a benchmark is given: a random sample of a file."""

import argparse
import json
import random
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from extraction.readers import read_records
from extraction.readers.record import Record


def options_and_abstracts(
    parser: argparse.ArgumentParser, count: int
) -> tuple[argparse.Namespace, list[Record]]:
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="by which the abstracts are drawn")
    parser.add_argument("--count", type=int, default=count)
    options = parser.parse_args()
    with options.file.open("rb") as file:
        records = [one for one in read_records(file) if isinstance(one, Record) and one.abstract]
    drawn = random.Random(options.seed).sample(records, min(options.count, len(records)))
    return options, [replace(one, annotations=()) for one in drawn]  # or the tagger would rest


def as_file(records: Iterable[Record], copy: int = 0) -> bytes:
    """Each `copy` has titles of its own, or it would be recognised and not extracted."""
    lines = ({"title": f"{one.title} {copy}", "abstract": one.abstract} for one in records)
    return "\n".join(map(json.dumps, lines)).encode()
