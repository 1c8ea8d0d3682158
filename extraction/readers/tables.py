"""Rows under a header that names the columns, from a text file, a spreadsheet or a document."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from extraction.errors import UserError
from extraction.readers import headings
from extraction.readers.plain_text import could_be_title
from extraction.readers.pmid_lists import Found, is_pmid_list, items_in, listed_items
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import BadRecord, NotAnId, Record, Remark

MOST_ROWS_ABOVE_HEADER = 30
Row = Sequence[str]
Rows = Iterable[tuple[str, Row]]  # each with the words that tell the user where it is
_TOO_WIDE = "has more cells than the header. Is a text not in quotes?"
_LONGEST_TOTALS = 100  # characters; a longer row is a paper's
_SENTENCES = re.compile(r"(?s)(?=.*\b[a-z]{3})\S+\s+\S+\s.*(?:[.?!…][\W0-9]{0,9}|.{200})")


def columns_of(row: Row) -> dict[str, int]:
    """Where each known column is. Empty unless the row is a header."""
    columns = headings.places_of(row)
    is_header = columns.keys() & {"pmid", "abstract"} or ("title" in columns and len(columns) > 1)
    return columns if is_header else {}


def header_index(rows: Iterable[Row]) -> int | None:
    """A caption may say "Abstracts" too, so the row that names most columns is the header."""
    counts = [len(columns_of(row)) for row in rows]
    return counts.index(max(counts)) if any(counts) else None


def implied_header(rows: list[Row]) -> tuple[Row, int] | None:
    """For rows of a PMID and a title, an abstract or both: a header, and the first row's index."""
    first = next((n for n, row in enumerate(rows) if _could_be_paper(row)), len(rows))
    caption = "".join(cell for row in rows[:first] for cell in row)
    papers = [_without_empty_end(row) for row in rows[first:] if not _is_filler(row)]
    if not papers or len(caption) > 200 or (caption.strip() and len(papers) < 2):
        return None

    def mostly(holds: Callable[[Row], object]) -> bool:
        return 2 * sum(len(row) == width and bool(holds(row)) for row in papers) > len(papers)

    ((width, _),) = Counter(map(len, papers)).most_common(1)
    if width not in (2, 3) or not mostly(lambda row: len(parse_pmid(row[0]) or "") > 5):
        return None
    if not mostly(lambda row: len(row[1].split(maxsplit=2)) != 1 or row[1].endswith(".")):
        return None
    if width == 2:
        is_titles = all(could_be_title(row[-1]) for row in papers)
        return ("pmid", "title" if is_titles else "abstract"), first
    has_abstracts = mostly(lambda row: _SENTENCES.fullmatch(row[2].strip()[:400]))
    return (("pmid", "title", "abstract"), first) if has_abstracts else None


def read_grid(name: str, rows: Iterable[tuple[int, Row]]) -> Iterator[Found] | None:
    """A sheet, or a table in a document, as numbered rows. None unless it lists papers."""
    start = list(islice(rows := iter(rows), MOST_ROWS_ABOVE_HEADER))
    cells = [row for _, row in start]
    if (index := header_index(cells)) is not None:
        header, first = cells[index], index + 1
    elif implied := implied_header(cells):
        header, first = implied
    elif all(sum(map(bool, row)) == 1 for row in cells) and is_pmid_list([*map("".join, cells)]):
        return listed_items("\t".join(row) for _, row in chain(start, rows))
    else:
        return None
    # Notes beside the table are no sign of a stray separator, as they are in CSV.
    papers = ((f"{name}, row {n}", row[: len(header)]) for n, row in chain(start[first:], rows))
    return read_table(header, papers)


def read_table(header: Row, rows: Rows, *, only_pmids: bool = False) -> Iterator[Found]:
    columns = columns_of(header)
    spellings = [headings.spelling_of(cell[:100]) for cell in header]
    for name in columns.keys() & headings.CORE:
        if spellings.count(spellings[at := columns[name]]) > 1:
            raise UserError(f"Two columns are headed {header[at]!r}. Rename or remove one.")
    is_list = only_pmids or not columns.keys() & {"title", "abstract"}
    for where, row in rows:
        if row == header or _is_filler(row):
            continue
        is_too_wide = bool("".join(row[len(header) :]).strip())
        others = zip(header, () if "abstract" in columns else row, strict=False)
        if is_list:
            if (heading := headings.unread_heading(others)) is not None:
                yield headings.unread_text(heading)
            # A stray separator to its left would put some other number in the PMID's place.
            if (at := columns["pmid"]) and is_too_wide:
                yield NotAnId(f"{where} {_TOO_WIDE}")
            elif at < len(row):
                yield from items_in(row[at])
        elif is_too_wide:
            yield BadRecord(f"{where} {_TOO_WIDE}")
        else:
            fields = {name: row[at] for name, at in columns.items() if at < len(row)}
            for entry in headings.minding_unread(where, headings.record_of(where, fields), others):
                is_empty = isinstance(entry, Record) and not (entry.pmid or entry.text.strip())
                yield (
                    Remark("Rows left out, with no PMID, title or abstract") if is_empty else entry
                )


def _could_be_paper(row: Row) -> bool:
    """A caption fills only the first cell."""
    return bool(row and (parse_pmid(row[0]) or "".join(row[1:]).strip()))


def _is_filler(row: Row) -> bool:
    """An empty row, a rule, or one of totals: the sum of a column of PMIDs is no PMID."""
    if not re.search(r"\w", text := "".join(row)):
        return True
    return len(text) < _LONGEST_TOTALS and (
        next(filter(None, map(str.strip, row))).lower() in ("total", "sum")
    )


def _without_empty_end(row: Row) -> Row:
    return row[: max(n for n, cell in enumerate(row, 1) if cell.strip())]
