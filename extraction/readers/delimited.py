"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from extraction.errors import UserError
from extraction.readers.lines import LONGEST_LINE
from extraction.readers.pmid_lists import Found
from extraction.readers.pmids import LABEL
from extraction.readers.tables import (
    MOST_ROWS_ABOVE_HEADER,
    Row,
    columns_of,
    header_index,
    implied_header,
    read_table,
)

csv.field_size_limit(LONGEST_LINE)  # lists of references run long
# A cell that starts with a quotation, as programs write it that never quote cells.
_BARE_QUOTATION = {
    mark: re.compile(rf'(?:^|[{mark}])"(?:[^"{mark}]|"")*+(?:"[^{mark}\n]|[{mark}])')
    for mark in "\t|"
}
_ID_AND_TEXT = re.compile(rf"(?i)\s*((?:{LABEL})?[0-9]{{5,8}})[.:,;]?(?: [-–])? +(\S.*)")
_AFTER_THE_ID = " "  # as a delimiter: only the first space is one


class Layout(NamedTuple):
    delimiter: str
    first_line: int  # counted from 0
    width: int
    header: Row = ()
    is_header_implied: bool = False

    @property
    def has_pmids(self) -> bool:
        return "pmid" in columns_of(self.header)


def layout_of(start: list[str]) -> Layout | None:
    """None unless a table starts so."""
    found = []
    for delimiter in "\t,;|":
        rows = [_header_cells(line, delimiter) for line in start[:MOST_ROWS_ABOVE_HEADER]]
        if (index := header_index(rows)) is not None:
            found.append(Layout(delimiter, index, len(rows[index]), rows[index]))
    if found:
        return max(found, key=lambda layout: len(columns_of(layout.header)))
    # "Abstract" alone heads pasted text too, but there no line is in quotes.
    is_quoted = any(re.fullmatch(r'".*"\s*', line) for line in start[1:])
    return Layout(",", 0, 1) if is_quoted and "abstract" in columns_of(start[:1]) else None


def layout_without_header(start: list[str]) -> Layout | None:
    """None unless each line has a PMID and then its paper's text."""
    lines = [line[:4000] for line in start[:MOST_ROWS_ABOVE_HEADER]]
    for delimiter in ("\t", "|", ",", ";", _AFTER_THE_ID):
        rows = [_cells(line, delimiter) for line in lines]
        # A space after the separator shows prose, whose commas are not separators.
        is_prose = delimiter in ",;" and any(map(_ID_AND_TEXT.match, lines))
        if delimiter == _AFTER_THE_ID:  # one sentence may start with a number
            is_prose = sum(len(row) > 1 for row in rows) < 2 and not re.match(
                f"(?i){LABEL}", lines[0]
            )
        if not is_prose and (implied := implied_header(rows)):
            return Layout(delimiter, implied[1], len(implied[0]), implied[0], True)
    return None


def read_delimited(
    lines: Iterable[str], layout: Layout, only_pmids: bool = False
) -> Iterator[Found]:
    rows = read_rows(islice(lines, layout.first_line, None), layout)
    header = layout.header if layout.is_header_implied else next(rows)[1]
    yield from read_table(header, rows, only_pmids=only_pmids)


def _cells(line: str, delimiter: str) -> Row:
    if delimiter == _AFTER_THE_ID:
        return match.groups() if (match := _ID_AND_TEXT.match(line)) else [line]
    if delimiter in _BARE_QUOTATION:
        return [cell.strip().strip('"') for cell in line.split(delimiter)]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _header_cells(line: str, delimiter: str) -> Row:
    cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
    has_phrases = any(len(cell.split()) > 3 or cell.startswith(("and ", "or ")) for cell in cells)
    is_prose = has_phrases and delimiter in ",;" and f"{delimiter} " in line and '"' not in line
    is_list = any(re.fullmatch(r"\s*[0-9]{5,}\s*", cell) for cell in cells)
    return [] if len(cells) < 2 or is_prose or is_list or max(map(len, cells)) > 200 else cells


def read_rows(lines: Iterable[str], layout: Layout) -> Iterator[tuple[str, Row]]:
    """Each with where it is. `lines` start at `layout.first_line`."""
    if layout.delimiter == _AFTER_THE_ID:
        numbered = enumerate(lines, layout.first_line + 1)
        yield from ((f"Line {number}", _cells(line, _AFTER_THE_ID)) for number, line in numbered)
        return
    if layout.delimiter in _BARE_QUOTATION:
        lines = (_with_quotations_quoted(line, layout) for line in lines)
    lines = (re.sub(r'" +$', '"', line) if line.endswith(" \n") else line for line in lines)
    number, size = layout.first_line + 1, 0

    def counted(line: str) -> str:
        nonlocal size
        if (size := size + len(line)) > LONGEST_LINE:
            raise UserError(
                f"The row from line {number} has more than {LONGEST_LINE:,} characters."
            )
        return line

    reader = csv.reader(
        map(counted, lines), delimiter=layout.delimiter, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            yield f"Line {number}", row
            number, size = layout.first_line + reader.line_num + 1, 0
    except csv.Error:
        raise UserError(
            f"The table is cut off, or has a stray quotation mark, in the row from line {number}."
        ) from None


def _with_quotations_quoted(line: str, layout: Layout) -> str:
    mark = layout.delimiter
    if '"' not in line or not _BARE_QUOTATION[mark].search(line):
        return line
    # Web of Science ends each row with a spare tab. More cells than that show a tab in quotes.
    cells = line.rstrip("\n ").removesuffix(mark).split(mark)
    if len(cells) > layout.width or (line.count(mark) >= layout.width and _is_quoted(line, mark)):
        return line
    return mark.join('"' + cell.replace('"', '""') + '"' for cell in cells)


def _is_quoted(line: str, mark: str) -> bool:
    cell = rf'(?:"(?:[^"]|"")*+"|[^"{mark}\n]*+)'
    return re.fullmatch(rf"{cell}(?:[{mark}]{cell})*+\n?", line) is not None
