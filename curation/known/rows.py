"""What a row of any layout is read into."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Interactor(NamedTuple):
    taxon: int
    identifiers: tuple[tuple[str, str], ...]  # database and accession, the surest first
    symbols: tuple[str, ...]


class Unused(StrEnum):
    GENETIC = "genetic"
    NOT_PROTEINS = "with RNA, DNA or a small molecule"
    NEGATIVE = "negative"
    UNMATCHED = "with a protein that is not in the lexicon"


class BadRow(Exception):
    pass


Row = tuple[Interactor, Interactor] | Unused


class Layout(NamedTuple):
    read: Callable[[list[str]], Row]
    width: int  # that every row must have
