"""One module for each file format. `read_records` tells them apart by content."""

import json
import re
from collections.abc import Iterator
from typing import IO

from extraction.errors import UserError
from extraction.readers.json_lines import json_record, read_json_lines
from extraction.readers.other_formats import other_format
from extraction.readers.plain_text import read_plain_text
from extraction.readers.pubmed_xml import read_pubmed_xml
from extraction.readers.record import BadRecord, Record
from extraction.readers.unpacking import unpacked
from extraction.text.decoding import decode

LARGEST_TEXT_FILE = 300_000_000
# Prose may start with markup too: "<i>TP53</i> is".
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<(?!(i|b|p|em|su[bp])>)\0?[?!A-Za-z]")
_READABLE = "PubMed XML, JSON Lines and plain text can be read."


def read_records(file: IO[bytes]) -> Iterator[Record | BadRecord]:
    """Raises UserError where the file, or the rest of it, cannot be read."""
    content = unpacked(file)
    if _XML_START.match(content.peek()):
        return read_pubmed_xml(content)
    data = content.read(LARGEST_TEXT_FILE + 1)
    if len(data) > LARGEST_TEXT_FILE:
        raise UserError(
            f"The file holds more than {LARGEST_TEXT_FILE // 10**6} MB of text. Split it."
        )
    return _read_text(decode(data))


def _read_text(text: str) -> Iterator[Record | BadRecord]:
    start = text[:4000].lstrip()
    if not start:
        raise UserError("The file is empty.")
    if re.match(r"\[\s*[{\]]|\{\s*[\r\n]", start):
        return _read_json_document(text)
    if re.search(r'^\s*\{\s*"', start, re.MULTILINE):
        return read_json_lines(text)
    if name := other_format(start):
        raise UserError(f"This looks like {name}. {_READABLE}")
    return read_plain_text(text)


def _read_json_document(text: str) -> Iterator[Record | BadRecord]:
    """The same objects as one array, or one object laid out on several lines."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"This is not valid JSON: {error}") from None
    values = document if isinstance(document, list) else [document]
    return (json_record(f"Record {number}", value) for number, value in enumerate(values, 1))
