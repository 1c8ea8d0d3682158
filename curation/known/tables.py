"""Finds the layout of a table, and reads its rows."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from curation.known.biogrid import biogrid_layout
from curation.known.mitab import mitab_layout
from curation.known.rows import BadRow, Layout, Row
from extraction.errors import UserError

_MOST_LINES_ABOVE = 50


class NotATable(UserError):
    """Archives hold other files too."""


def read_rows(lines: Iterable[str]) -> Iterator[Row]:
    lines = iter(lines)
    start = list(islice(lines, _MOST_LINES_ABOVE))
    skipped, separator, layout = _layout(start)
    table = _table(chain(start[skipped:], lines), separator)
    number = skipped
    try:
        for cells in table:
            number += 1
            if not any(map(str.strip, cells)) or cells[0].lstrip("\ufeff ").startswith("#"):
                continue
            if len(cells) < layout.width:
                raise BadRow("too few columns. Is the file cut off, or a cell broken over lines?")
            yield layout.read(cells)
    except csv.Error:
        raise UserError(f"Line {number + 1}: a stray quotation mark.") from None
    except BadRow as error:
        raise UserError(f"Line {number}: {error}") from None


def _table(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "\t":  # quotation marks stay for now: MITAB's are not those of CSV
        return (line.split("\t") for line in lines)
    return csv.reader(lines, delimiter=separator)


def _layout(start: list[str]) -> tuple[int, str, Layout]:
    """The number of lines above the first row, the separator, and how to read a row."""
    for index, line in enumerate(start):
        for separator in "\t,;":
            if line.count(separator) < 3:
                continue
            cells = next(_table([line[: csv.field_size_limit()]], separator))
            if biogrid := biogrid_layout(cells):
                return index + 1, separator, biogrid
            if mitab := mitab_layout(cells):
                return index, separator, mitab
    raise NotATable("No interactions in MITAB, or in BioGRID's TAB 2 or TAB 3 layout, were found.")
