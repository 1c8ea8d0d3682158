"""The typed sections of an article's body."""

from enum import StrEnum
from typing import NamedTuple


class SectionType(StrEnum):
    ABSTRACT = "abstract"  # with the title; never one of the body's
    INTRODUCTION = "introduction"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    FIGURE = "figure"  # its legend
    TABLE = "table"
    OTHER = "other"


class Section(NamedTuple):
    """Whole paragraphs, by their offsets into `Record.body`. Its title is not part of them."""

    type: str
    title: str
    start: int
    end: int
    label: str = ""  # of a figure or table, as in "Fig. 2", "Fig. S1" and "Table 1"
