"""Excel workbooks. Every visible sheet with a table of papers or a column of PMIDs is read."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from extraction.errors import UserError
from extraction.readers import unpacking
from extraction.readers.other_formats import refuse, refuse_table
from extraction.readers.pmid_lists import is_pmid_list, read_pmid_list
from extraction.readers.record import Entry, Remark
from extraction.readers.tables import MOST_ROWS_ABOVE_HEADER, Row, header_index, read_table

SIGNATURE = b"PK\x03\x04"
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document",
    "content.xml": "an OpenDocument file (save it as .xlsx or CSV)",
}
# They are about styles and extensions, which are not read.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(file: IO[bytes]) -> Iterator[Entry]:
    try:
        _check_archive(file)
        yield from _read_sheets(file)
    except UserError:
        raise
    except Exception:  # the library passes on whatever a damaged part makes its parsers raise
        raise UserError("This ZIP archive or workbook is damaged or cut off.") from None


def _check_archive(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    if "xl/workbook.xml" not in sizes:
        names = (name for member, name in _OTHER_ARCHIVES.items() if member in sizes)
        refuse(next(names, "a ZIP archive (unpack it, and choose the files in it)"))
    unpacking.check_size(sum(sizes.values()), unpacking.LARGEST_TEXT)


def _read_sheets(file: IO[bytes]) -> Iterator[Entry]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    read = passed_over = 0
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        rows = _rows(sheet)
        start = list(islice(rows, MOST_ROWS_ABOVE_HEADER))
        if not start:
            continue
        if sheet.sheet_state == "visible" and (entries := _read_sheet(sheet.title, start, rows)):
            read += 1
            yield from entries
        else:
            passed_over += 1
    if passed_over and not read:
        refuse_table()
    if passed_over:
        yield Remark("Sheets left out as hidden, or with no PMID or Abstract column", passed_over)


def _read_sheet(
    name: str, start: list[tuple[int, Row]], rest: Iterator[tuple[int, Row]]
) -> Iterator[Entry] | None:
    if (index := header_index(row for _, row in start)) is not None:
        header, rows = start[index][1], chain(start[index + 1 :], rest)
        # Notes beside the table are no sign of a stray separator, as they are in CSV.
        return read_table(header, ((f"{name}, row {n}", row[: len(header)]) for n, row in rows))
    is_one_column = all(sum(map(bool, row)) == 1 for _, row in start)
    if is_one_column and is_pmid_list(["".join(row) for _, row in start]):
        return read_pmid_list("\t".join(row) for _, row in chain(start, rest))
    return None


def _rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    """Those that are not empty, with their numbers."""
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        # Excel writes a carriage return in a cell as _x000D_.
        row = ["" if value is None else str(value).replace("_x000D_", "") for value in values]
        if any(row):
            yield number, row
