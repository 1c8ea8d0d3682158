"""One module for each file format. `read_entries` tells them apart by content."""

from collections.abc import Iterator
from itertools import chain
from typing import IO

from extraction.errors import UserError
from extraction.readers import (
    abstract_text,
    bioc,
    delimited,
    json_records,
    medline,
    other_formats,
    pmid_lists,
    pubmed_xml,
    pubtator,
    ris,
    workbook,
)
from extraction.readers.annotations import without_annotations
from extraction.readers.lines import read_lines
from extraction.readers.plain_text import read_plain_text
from extraction.readers.record import BadRecord, Entry, Record
from extraction.readers.unpacking import is_xml, unpacked
from extraction.readers.xml_elements import root_of

_TELLING_CHARACTERS = 50_000


def read_entries(file: IO[bytes], *, annotations: bool) -> Iterator[Entry]:
    """Raises UserError where the file, or the rest of it, cannot be read."""
    with unpacked(file) as (start, content):
        entries = _read(start, content)
        yield from entries if annotations else without_annotations(entries)


def read_records(file: IO[bytes]) -> Iterator[Record | BadRecord]:
    """Only the records, with their annotations."""
    entries = read_entries(file, annotations=True)
    return (entry for entry in entries if isinstance(entry, Record | BadRecord))


def _read(start: bytes, content: IO[bytes]) -> Iterator[Entry]:
    if start.startswith(workbook.SIGNATURE):
        return workbook.read_workbook(content)
    other_formats.refuse_by_signature(start)
    if not is_xml(start):
        return _read_text(read_lines(content))
    root = root_of(start)
    if root is None or root.tag in pubmed_xml.ROOTS:  # that reader says what is damaged
        return pubmed_xml.read_pubmed_xml(content)
    if root.tag in bioc.ROOTS:
        return bioc.read_bioc_xml(content)
    other_formats.refuse_xml(root)


def _read_text(rest: Iterator[str]) -> Iterator[Entry]:
    start = _first_lines(rest)
    text, lines = "".join(start)[:_TELLING_CHARACTERS], chain(start, rest)
    if not text.strip():
        raise UserError("The file is empty.")
    if json_records.DOCUMENT_SIGNATURE.match(text):
        return json_records.read_json_document(lines)
    if json_records.LINES_SIGNATURE.search(text[:4000]):
        return json_records.read_json_lines(lines)
    other_formats.refuse_other_text(text)
    if ris.SIGNATURE.search(text):
        return ris.read_ris(lines)
    if medline.SIGNATURE.search(text):
        return medline.read_medline(lines)
    if pubtator.SIGNATURE.search(text):
        return pubtator.read_pubtator(lines)
    if pmid_lists.is_summary_list(start):
        return pmid_lists.read_summary_list(lines)
    if abstract_text.is_abstract_text(start):
        return abstract_text.read_abstract_text(lines)
    if layout := delimited.layout_of(start):
        return delimited.read_delimited(lines, layout)
    if pmid_lists.is_pmid_list(start):
        if pmid_lists.has_columns_of_numbers(start):
            other_formats.refuse_table()
        return pmid_lists.read_pmid_list(lines)
    other_formats.refuse_unnamed_table(start)
    return read_plain_text(lines)


def _first_lines(lines: Iterator[str]) -> list[str]:
    start, size = [], 0
    for line in lines:
        start.append(line)
        if (size := size + len(line)) > _TELLING_CHARACTERS:
            break
    return start
