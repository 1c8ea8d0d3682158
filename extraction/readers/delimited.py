"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from extraction.errors import UserError
from extraction.readers.record import Entry
from extraction.readers.tables import (
    MOST_ROWS_ABOVE_HEADER,
    Row,
    columns_of,
    header_index,
    read_table,
)

_LONGEST_CELL = 10_000_000  # lists of references run long
csv.field_size_limit(_LONGEST_CELL)
# A cell that starts with a quotation, as programs write it that never quote cells.
_BARE_QUOTATION = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+(?:"[^\t\n]|\t)')


class Layout(NamedTuple):
    delimiter: str
    first_line: int  # counted from 0
    width: int


def layout_of(start: list[str]) -> Layout | None:
    """None unless a table starts so."""
    found = []
    for delimiter in "\t,;|":
        rows = [_header_cells(line, delimiter) for line in start[:MOST_ROWS_ABOVE_HEADER]]
        if (index := header_index(rows)) is not None:
            found.append((len(columns_of(rows[index])), Layout(delimiter, index, len(rows[index]))))
    if found:
        return max(found, key=lambda one: one[0])[1]
    # "Abstract" alone heads pasted text too, but there no line is in quotes.
    is_quoted = any(re.fullmatch(r'".*"\s*', line) for line in start[1:])
    return Layout(",", 0, 1) if is_quoted and "abstract" in columns_of(start[:1]) else None


def read_delimited(lines: Iterable[str], layout: Layout) -> Iterator[Entry]:
    rows = read_rows(islice(lines, layout.first_line, None), layout)
    _, header = next(rows)
    yield from read_table(header, rows)


def _header_cells(line: str, delimiter: str) -> Row:
    cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
    has_phrases = any(len(cell.split()) > 3 or cell.startswith(("and ", "or ")) for cell in cells)
    is_prose = has_phrases and delimiter in ",;" and f"{delimiter} " in line and '"' not in line
    is_list = any(re.fullmatch(r"\s*[0-9]{5,}\s*", cell) for cell in cells)
    return [] if len(cells) < 2 or is_prose or is_list or max(map(len, cells)) > 200 else cells


def read_rows(lines: Iterable[str], layout: Layout) -> Iterator[tuple[str, Row]]:
    """Each with where it is. `lines` start at `layout.first_line`."""
    if layout.delimiter == "\t":
        lines = (_with_quotations_quoted(line, layout.width) for line in lines)
    lines = (re.sub(r'" +$', '"', line) if line.endswith(" \n") else line for line in lines)
    reader = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    number = layout.first_line + 1
    try:
        for row in reader:
            yield f"Line {number}", row
            number = layout.first_line + reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"The table is cut off, or has a stray quotation mark, in the row from line {number}."
        ) from None


def _with_quotations_quoted(line: str, width: int) -> str:
    if line.count("\t") >= width or not _BARE_QUOTATION.search(line):
        return line
    return "\t".join('"' + cell.replace('"', '""') + '"' for cell in line.rstrip("\n").split("\t"))
