"""Reads unlabelled text: any file that can be imported, or JSON Lines of whole articles."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.record import Record
from extraction.readers.unpacking import unpacked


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
        with unpacked(file) as (start, content):
            if b'"paragraphs"' in start.partition(b"\n")[0]:
                yield from map(_article, content)
                return
        yield from (document_of(one) for one in read_records(file) if isinstance(one, Record))


def _article(line: bytes) -> Document | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict) or not isinstance(parts := value.get("paragraphs"), list):
        return None
    pmid = str(value["pmid"]) if value.get("pmid") else None
    return Document(pmid, [part for part in parts if isinstance(part, str)])
