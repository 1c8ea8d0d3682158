"""JSON, whole or as JSON Lines: objects with `abstract`, `title` and `pmid`, or BioC."""

import json
import re
from collections.abc import Iterable, Iterator

from extraction.errors import UserError
from extraction.readers.bioc import is_bioc, read_bioc_json
from extraction.readers.other_formats import refuse_json_reply
from extraction.readers.record import BadRecord, Entry, Record, checked_record, says_retracted

_COMMENTS = ("#", "//", "```")
DOCUMENT_SIGNATURE = re.compile(
    r"\A\s*+(?:(?:#|//|```).*+\s*+)*+"
    r'(\[\s*[{\]]|\{\s*\n|\{\s*"[^\n]*[\[{,]\s*\n[ \t]+["{])'
)
LINES_SIGNATURE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # pandas has NaN for a missing value


def read_json_lines(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        line = line.strip(" \t\n,")
        if line and not line.startswith(_COMMENTS):
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError):
                yield BadRecord(f"Line {number} is not valid JSON.")
            else:
                yield from _entries(f"Line {number}", value, is_first=number == 1)


def read_json_document(lines: Iterable[str]) -> Iterator[Entry]:
    """One array of objects, or one object laid out on several lines."""
    text = "".join("\n" if line.lstrip().startswith(_COMMENTS) else line for line in lines)
    try:
        document = _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"This is not valid JSON: {error}") from None
    for number, value in enumerate(document if isinstance(document, list) else [document], 1):
        yield from _entries(f"Record {number}", value, is_first=number == 1)


def _entries(where: str, value: object, *, is_first: bool) -> Iterable[Entry]:
    if not isinstance(value, dict):
        return [BadRecord(f"{where} is not a JSON object.")]
    fields = {key.strip().lower(): content for key, content in value.items()}
    if {"title", "abstract"} & fields.keys():
        return [_record(where, {key: one for key, one in fields.items() if one is not None})]
    if is_bioc(value):
        return read_bioc_json(where, value)
    if is_first:
        refuse_json_reply(fields.keys())
    return [BadRecord(f'{where} has neither a "title" nor an "abstract".')]


def _record(where: str, fields: dict[str, object]) -> Record | BadRecord:
    title, abstract = fields.get("title", ""), fields.get("abstract", "")
    if not isinstance(title, str) or not isinstance(abstract, str):
        return BadRecord(f"{where}: the title and the abstract must be text.")
    pmid, journal, year, doi = (
        str(fields.get(key, "")) for key in ("pmid", "journal", "year", "doi")
    )
    types = "Retracted" if says_retracted(fields.get("retracted")) else ""
    mesh = map(str, terms) if isinstance(terms := fields.get("mesh"), list) else ()
    return checked_record(
        where, title, abstract, pmid, journal, year, types=types, doi=doi, mesh=mesh
    )
