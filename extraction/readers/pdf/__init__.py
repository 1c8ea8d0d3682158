"""An article as PDF. The file says only where each letter stands, so all else is inferred."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from extraction.errors import UserError
from extraction.readers.full_text.licences import creative_commons
from extraction.readers.pdf.front import ABSTRACT_LABEL, front_of
from extraction.readers.pdf.layout import blocks_of
from extraction.readers.pdf.pages import UNKNOWN_LETTER, Line, pages_of
from extraction.readers.pdf.structure import outline_of
from extraction.readers.pdf.wording import Wording
from extraction.readers.record import Entry, Record, Remark, checked_record

_WHERE = "The PDF"
_REVIEW = re.compile(r"(invited|mini-?|topical)?review(article)?(openaccess)?")


def is_pdf(start: bytes) -> bool:
    """Some servers send a few bytes before the signature."""
    return re.match(rb"[\xef\xbb\xbf\0-\x20]{0,1000}%PDF-", start) is not None


def read_pdf(file: IO[bytes]) -> Iterator[Entry]:
    pages, subject = pages_of(file)
    if not (blocks := blocks_of(pages)):
        raise UserError("The PDF has no text but its running heads, and may be scanned.")
    wording = Wording([line for block in blocks for line in block.lines])
    title, abstract, rest = front_of(blocks)
    first_page = [line.text for line in pages[0].lines]
    is_review = any(_REVIEW.fullmatch("".join(line.lower().split())) for line in first_page)
    record = checked_record(
        _WHERE,
        title=wording.paragraph(_without_footnote_mark(title)).rstrip("*†‡ "),
        abstract=_without_label(wording.paragraph(abstract)),
        types="Review" * is_review,
        doi=" ".join([subject, *first_page]),
    )
    if isinstance(record, Record):
        small_print = " ".join(line.text for page in (pages[0], pages[-1]) for line in page.lines)
        record = replace(record, licence=creative_commons(small_print))
    yield (record := outline_of(rest, wording).added_to(record, _WHERE, "pdf"))
    if isinstance(record, Record) and (count := record.text.count(UNKNOWN_LETTER)):
        yield Remark("Signs, often Greek letters, that a PDF's fonts do not identify", count)


def _without_footnote_mark(title: list[Line]) -> list[Line]:
    mark, is_raised = title[-1].runs[-1] if title and title[-1].runs[1:] else ("", False)
    if is_raised and not mark.endswith(("+", "−")):
        return [*title[:-1], replace(title[-1], runs=title[-1].runs[:-1])]
    return title


def _without_label(abstract: str) -> str:
    label = ABSTRACT_LABEL.match(abstract)
    return abstract[label.end() if label else 0 :]
