"""JSON Lines: one object on each line, with `abstract` and optionally `title` and `pmid`."""

import json
import re
from collections.abc import Iterator

from extraction.readers.record import BadRecord, Record, checked_record

# Not splitlines(): JSON strings may hold U+2028 and its kin as they are.
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def read_json_lines(text: str) -> Iterator[Record | BadRecord]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[1].strip(" \t\ufeff,")
        if line and not line.startswith(("#", "//", "```")):
            try:
                yield json_record(f"Line {number}", json.loads(line))
            except (ValueError, RecursionError):
                yield BadRecord(f"Line {number} is not valid JSON.")


def json_record(where: str, value: object) -> Record | BadRecord:
    if not isinstance(value, dict):
        return BadRecord(f"{where} is not a JSON object.")
    fields = {key.strip().lower(): content for key, content in value.items() if content is not None}
    if not {"title", "abstract"} & {key.strip().lower() for key in value}:
        return BadRecord(f'{where} has neither a "title" nor an "abstract".')
    title, abstract = fields.get("title", ""), fields.get("abstract", "")
    if not isinstance(title, str) or not isinstance(abstract, str):
        return BadRecord(f"{where}: the title and the abstract must be text.")
    pmid, journal, year = (str(fields.get(key, "")) for key in ("pmid", "journal", "year"))
    return checked_record(where, title, abstract, pmid, journal, year)
