"""Excel workbooks. Every visible sheet with a table of papers or a column of PMIDs is read."""

import warnings
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from extraction.readers.markup import joined_runs
from extraction.readers.other_formats import refuse_table
from extraction.readers.pmid_lists import Found
from extraction.readers.record import Remark
from extraction.readers.tables import Row, read_grid

# They are about styles and extensions, which are not read.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(file: IO[bytes]) -> Iterator[Found]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    read = passed_over = 0
    for sheet in load_workbook(file, read_only=True, data_only=True, rich_text=True).worksheets:
        rows = _rows(sheet)
        if not (first := next(rows, None)):
            continue
        is_visible = sheet.sheet_state == "visible"
        if is_visible and (entries := read_grid(sheet.title, chain([first], rows))):
            read += 1
            yield from entries
        else:
            passed_over += 1
    if passed_over and not read:
        refuse_table()
    if passed_over:
        yield Remark("Sheets left out as hidden, or with no PMID or Abstract column", passed_over)


def _rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    """Those that are not empty, with their numbers."""
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(row := ["" if value is None else _text(value) for value in values]):
            yield number, row


def _text(value: Any) -> str:
    if isinstance(value, list):  # of strings, and of runs with a font of their own
        value = joined_runs(
            (str(run), not isinstance(run, str) and run.font.vertAlign == "superscript")
            for run in value
        )
    return str(value).replace("_x000D_", "")  # how Excel writes a carriage return
