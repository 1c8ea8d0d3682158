"""Times the workbook export against the same rows through XlsxWriter in constant-memory mode."""

import argparse
import tempfile
import time
from typing import Any

import xlsxwriter

from benchmarks.made_up import fill
from benchmarks.scratch import scratch_installation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=30_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        from curation.exports.selection import Selection
        from curation.exports.xlsx import as_workbook

        fill(rows)
        evidence, began = Selection(status="open").sentences(), time.process_time()
        sum(map(len, as_workbook(evidence)))
        own, began = time.process_time() - began, time.process_time()
        _through_the_library(evidence)
        library = time.process_time() - began
    print(f"XlsxWriter takes {library / own:.1f} times as long ({library:.1f} s, {own:.1f} s).")


def _through_the_library(evidence: Any) -> None:
    from curation.exports import tables
    from curation.exports.cells import one_line
    from curation.exports.sentences import read_sentences

    def cell(value: str | float) -> Any:
        return one_line(value) if isinstance(value, str) else value

    pair_columns = [column for column in tables.RELATION_COLUMNS if column != "sentences"]
    sheets = (pair_columns, tables.relation_rows), (tables.SENTENCE_COLUMNS, tables.sentence_rows)
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with tempfile.TemporaryFile() as file, xlsxwriter.Workbook(file, options) as workbook:
        for columns, rows_of in sheets:
            sheet, rows = workbook.add_worksheet(), rows_of(read_sentences(evidence))
            for number, cells in enumerate(tables.written(rows, columns, cell), 1):
                sheet.write_row(number, 0, list(cells))


if __name__ == "__main__":
    main()
