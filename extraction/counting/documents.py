"""Reads unlabelled text: any file that can be imported, or JSON Lines of whole articles."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.json_lines import json_record
from extraction.readers.record import Record
from extraction.readers.unpacking import unpacked

_LONGEST_LINE = 20_000_000


class Document(NamedTuple):
    pmid: str | None
    paragraphs: list[str]


def document_of(record: Record) -> Document:
    return Document(record.pmid, [record.title, record.abstract])


def read_documents(path: Path) -> Iterator[Document]:
    """Records that cannot be read are passed over: counts do not depend on any one of them."""
    try:
        documents = filter(None, _documents(path))
        if (first := next(documents, None)) is None:
            raise UserError("No record could be read.")
        yield from chain([first], documents)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _documents(path: Path) -> Iterator[Document | None]:
    with path.open("rb") as file:
        content = unpacked(file)
        if first := _from_line(content.readline(_LONGEST_LINE)):
            yield first
            yield from map(_from_line, iter(lambda: content.readline(_LONGEST_LINE), b""))
            return
    with path.open("rb") as file:
        yield from (document_of(one) for one in read_records(file) if isinstance(one, Record))


def _from_line(line: bytes) -> Document | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if isinstance(value, dict) and isinstance(parts := value.get("paragraphs"), list):
        pmid = str(value["pmid"]) if value.get("pmid") else None
        return Document(pmid, [part for part in parts if isinstance(part, str)])
    record = json_record("", value)
    return document_of(record) if isinstance(record, Record) else None
