"""Rows under a header that names the columns, from a text file or a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from extraction.errors import UserError
from extraction.readers.pmid_lists import each_once, items_in
from extraction.readers.pmids import is_blank, labelled_pmid
from extraction.readers.record import (
    BadRecord,
    Entry,
    NotAnId,
    Record,
    Remark,
    checked_record,
    says_retracted,
    without_markup,
)

MOST_ROWS_ABOVE_HEADER = 30
Row = Sequence[str]
# In lower case, with letters only. Of two headings for one column, the earlier wins.
_HEADINGS = {
    "pmid": "pmid pubmedid pmids pubmedids pubmed medlinepmid pubmedidentifier pubmedidpmid"
    " pmidpubmedid",
    "title": "title articletitle documenttitle papertitle primarytitle ti",
    "abstract": "abstract abstractnote abstracttext abstracts articleabstract ab",
    "journal": "journal journalbook sourcetitle publicationtitle journaltitle journalname",
    "date": "year publicationyear pubyear publicationdate date",
    "types": "publicationtype publicationtypes documenttype",
    "doi": "doi",
    "mesh": "mesh meshterms meshheadings",
    "retracted": "retracted isretracted",
    "extra": "extra",  # Zotero notes the PMID here
    "link": "url link pubmedlink pubmedurl",
}
_NO_ABSTRACT = re.compile(r"(?i)\[?no abstract( available)?\.?\]?")
_TOO_WIDE = "has more cells than the header. Is a text not in quotes?"
_LONGEST_TOTALS = 100  # characters; a longer row is a paper's


def columns_of(row: Row) -> dict[str, int]:
    """Where each known column is. Empty unless the row is a header."""
    headings, columns = _headings(row), {}
    for name, spellings in _HEADINGS.items():
        if heading := next((one for one in spellings.split() if one in headings), None):
            columns[name] = headings.index(heading)
    is_header = columns.keys() & {"pmid", "abstract"} or ("title" in columns and len(columns) > 1)
    return columns if is_header else {}


def header_index(rows: Iterable[Row]) -> int | None:
    """A caption may say "Abstracts" too, so the row that names most columns is the header."""
    counts = [len(columns_of(row)) for row in rows]
    return counts.index(max(counts)) if any(counts) else None


def read_table(header: Row, rows: Iterable[tuple[str, Row]]) -> Iterator[Entry]:
    """Each row comes with the words that tell the user where it is."""
    columns, headings = columns_of(header), _headings(header)
    for name in columns.keys() & {"pmid", "title", "abstract"}:
        if headings.count(headings[at := columns[name]]) > 1:
            raise UserError(f"Two columns are headed {header[at]!r}. Rename or remove one.")
    filled = ((where, row) for where, row in rows if row != header and not _is_filler(row))
    if not columns.keys() & {"title", "abstract"}:
        yield from each_once(_listed(filled, columns["pmid"], len(header)))
        return
    for where, row in filled:
        if "".join(row[len(header) :]).strip():
            yield BadRecord(f"{where} {_TOO_WIDE}")
        else:
            cells_by_name = {name: row[at] for name, at in columns.items() if at < len(row)}
            record = _record(where, cells_by_name)
            is_empty = isinstance(record, Record) and not (record.pmid or record.text.strip())
            yield Remark("Rows left out, with no PMID, title or abstract") if is_empty else record


def _listed(rows: Iterable[tuple[str, Row]], column: int, width: int) -> Iterator[str | NotAnId]:
    for where, row in rows:
        # A stray separator to its left would put some other number in the PMID's place.
        if column and "".join(row[width:]).strip():
            yield NotAnId(f"{where} {_TOO_WIDE}")
        elif column < len(row):
            yield from items_in(row[column])


def _record(where: str, cells: dict[str, str]) -> Record | BadRecord:
    def cell(name: str) -> str:
        return "" if is_blank(text := cells.get(name, "")) else text

    abstract = without_markup(cell("abstract"))
    return checked_record(
        where,
        title=without_markup(cell("title")),
        abstract="" if _NO_ABSTRACT.fullmatch(abstract) else abstract,
        pmid=cell("pmid") or labelled_pmid(f"{_lines_of_extra(cell('extra'))}\n{cell('link')}"),
        journal=without_markup(cell("journal")),
        date=cell("date"),
        types="Retracted" if says_retracted(cell("retracted")) else cell("types"),
        doi=cell("doi"),
        mesh=cell("mesh").split(";"),
        may_be_stub=True,
    )


def _lines_of_extra(extra: str) -> str:
    """Zotero's CSV puts them all on one line."""
    return "\n".join(re.findall(r"\bPMID: [0-9]+", extra))


def _is_filler(row: Row) -> bool:
    """An empty row, a rule, or one of totals: the sum of a column of PMIDs is no PMID."""
    if next(filter(None, map(str.strip, row)), "").lower() in ("total", "sum"):
        return sum(map(len, row)) < _LONGEST_TOTALS
    return not any(re.search(r"\w", cell) for cell in row)


def _headings(row: Row) -> list[str]:
    """A cell with a digit, as in "PMID: 123", is no heading."""
    labels = (cell if len(cell) < 40 and not re.search("[0-9]", cell) else "" for cell in row)
    return [re.sub("[^a-z]", "", label.lower()) for label in labels]
