"""Tells Office files, which are ZIP archives too, from others and from one another."""

from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from extraction.errors import UserError
from extraction.readers import unpacking
from extraction.readers.other_formats import refuse
from extraction.readers.pmid_lists import Found
from extraction.readers.word import read_word
from extraction.readers.workbook import read_workbook

LARGEST_WORD_XML, MOST_WORD_NODES = 50_000_000, 2_000_000
_LARGEST_ROW = 4 * unpacking.BLOCK_BYTES


def is_office_file(archive: IO[bytes]) -> bool:
    names = set(unpacking.opened_zip(archive, unpacking.LARGEST_ARCHIVE).namelist())
    return "[Content_Types].xml" in names or {"mimetype", "content.xml"} <= names


def read_office_file(file: IO[bytes]) -> Iterator[Found]:
    archive = unpacking.opened_zip(file, unpacking.LARGEST_TEXT)
    try:
        if "xl/workbook.xml" in archive.namelist():
            _check_rows(archive)
            yield from read_workbook(file)
        elif any(name.startswith("word/") for name in archive.namelist()):
            _check_tree(archive)
            yield from read_word(file)
        else:
            refuse("an OpenDocument or other office file (save it as .docx, .xlsx or CSV)")
    except UserError:
        raise
    except Exception:  # the libraries pass on whatever a damaged part makes their parsers raise
        raise UserError("This document or workbook is damaged or cut off.") from None


def _check_rows(archive: ZipFile) -> None:
    """The library holds a whole row, or a whole string, in memory."""
    for name in archive.namelist():
        if name.startswith(("xl/worksheets/", "xl/sharedStrings")) and name.endswith(".xml"):
            with archive.open(name) as part:
                while len(block := part.read(_LARGEST_ROW)) == _LARGEST_ROW:
                    if not any(end in block for end in (b"row>", b"si>", b"<row", b"hyperlink")):
                        raise UserError(f"A row has more than {_LARGEST_ROW // 10**6} MB.")


def _check_tree(archive: ZipFile) -> None:
    """The library holds all elements and attributes in memory."""
    parts = [info for info in archive.infolist() if info.filename.endswith((".xml", ".rels"))]
    unpacking.check_size(sum(info.file_size for info in parts), LARGEST_WORD_XML)
    texts = map(archive.read, parts)
    if sum(text.count(b"<") + text.count(b'="') for text in texts) > MOST_WORD_NODES:
        raise UserError("The document has too many paragraphs or formats. Save it as plain text.")
