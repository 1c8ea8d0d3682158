"""Reads packed tables."""

import gzip
import lzma
from collections.abc import Iterator
from pathlib import Path


def lines_of(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else lzma.open)(path, "rt", errors="replace") as file:
        yield from file


def table_of(path: Path) -> list[list[str]]:
    return [[cell.strip('"') for cell in line.rstrip("\n").split("\t")] for line in lines_of(path)]
