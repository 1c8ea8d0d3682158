"""The facts about names that no table gives. Each file says why it is needed."""

import csv
from collections.abc import Iterator
from pathlib import Path


def read_list(name: str) -> Iterator[dict[str, str]]:
    lines = (Path(__file__).parent / f"{name}.tsv").read_text("utf-8").splitlines()
    rows = (line for line in lines if line and not line.startswith("#"))
    return csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def items(cell: str) -> tuple[str, ...]:
    return tuple(item.replace("_", " ") for item in cell.split())
