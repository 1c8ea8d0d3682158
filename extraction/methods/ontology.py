"""The branch of PSI-MI that holds the experimental detection methods."""

import json
from functools import cache
from typing import NamedTuple

from extraction.bundled import BUNDLED

ROOT = "MI:0045"
TABLE = BUNDLED / "methods.jsonl"


class Term(NamedTuple):
    id: str
    name: str


class Entry(NamedTuple):
    id: str
    name: str
    parents: list[str]
    synonyms: list[str]


@cache
def entries() -> dict[str, Entry]:
    rows = map(json.loads, TABLE.read_text(encoding="utf-8").splitlines())
    return {row["id"]: Entry(**row) for row in rows}


def ancestors(id: str) -> list[str]:
    """The method itself, then ever broader ones. Empty for an unknown ID."""
    found = [id] if id in entries() else []
    for one in found:
        found += [parent for parent in entries()[one].parents if parent not in found]
    return found


def descendants(id: str) -> frozenset[str]:
    """The method itself and every narrower one. Empty for an unknown ID."""
    return _descendants().get(id, frozenset())


@cache
def _descendants() -> dict[str, frozenset[str]]:
    above = {id: ancestors(id) for id in entries()}
    return {id: frozenset(one for one in above if id in above[one]) for id in above}
