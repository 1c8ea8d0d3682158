"""One module for each file format. `read_entries` tells them apart by content."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

from extraction.errors import UserError
from extraction.readers import bioc, endnote_xml, office, other_formats, pdf, pubmed_xml
from extraction.readers.annotations import without_annotations
from extraction.readers.archives import read_archive
from extraction.readers.full_text import jats
from extraction.readers.pmid_lists import each_once
from extraction.readers.record import BadRecord, Doubt, Entry, Record
from extraction.readers.text_formats import read_text
from extraction.readers.unpacking import is_archive, is_xml, is_zip, unpacked
from extraction.readers.xml_elements import root_of
from extraction.text.decoding import WESTERN, encoding_of

MOST_FAILURES_IN_A_ROW = 10_000
_NOT_ASCII = re.compile(r"(?<!\S)(?=[!-~]*+[^\0-\x7f])\S+")


def read_entries(file: IO[bytes], *, annotations: bool, encoding: str = WESTERN) -> Iterator[Entry]:
    """`encoding` is that of text that is not Unicode.

    Raises UserError where the file, or the rest of it, cannot be read.
    """
    entries = _until_hopeless(_read(file, encoding))
    return entries if annotations else without_annotations(entries)


def read_records(file: IO[bytes]) -> Iterator[Record | BadRecord]:
    """Only the records, with their annotations."""
    entries = read_entries(file, annotations=True)
    return (entry for entry in entries if isinstance(entry, Record | BadRecord))


def _read(file: IO[bytes], encoding: str, *, is_member: bool = False) -> Iterator[Entry]:
    with unpacked(file) as (start, content):
        if is_zip(start) and office.is_office_file(content):
            yield from each_once(office.read_office_file(content))
        elif is_archive(start):
            if is_member:
                other_formats.refuse("an archive within an archive (unpack it)")
            yield from read_archive(content, partial(_read, encoding=encoding, is_member=True))
        elif pdf.is_pdf(start):
            yield from pdf.read_pdf(content)
        else:
            other_formats.refuse_by_signature(start)
            yield from _read_xml(start, content) if is_xml(start) else _read_text(content, encoding)


def _read_xml(start: bytes, content: IO[bytes]) -> Iterator[Entry]:
    root = root_of(start)
    if root is None or root.tag in pubmed_xml.ROOTS:  # that reader says what is damaged
        return pubmed_xml.read_pubmed_xml(content)
    if root.tag in bioc.ROOTS:
        return bioc.read_bioc_xml(content)
    if root.tag.rpartition("}")[2] in jats.ROOTS:
        return jats.read_jats(content)
    if endnote_xml.is_endnote(root):
        return endnote_xml.read_endnote_xml(content)
    other_formats.refuse_xml(root)


def _read_text(content: IO[bytes], otherwise: str) -> Iterator[Entry]:
    encoding, is_unicode = encoding_of(content, otherwise)
    for number, entry in enumerate(each_once(read_text(content, encoding))):
        if not is_unicode:
            text = entry.text if isinstance(entry, Record) else ""
            if (words := _NOT_ASCII.findall(text)) or not number:
                yield Doubt(encoding, tuple(words))
        yield entry


def _until_hopeless(entries: Iterable[Entry]) -> Iterator[Entry]:
    failures = 0
    for entry in entries:
        failures = failures + 1 if isinstance(entry, BadRecord) else 0
        if isinstance(entry, BadRecord) and failures > MOST_FAILURES_IN_A_ROW:
            raise UserError(f"{failures - 1:,} records in a row cannot be read. {entry.reason}")
        yield entry
