"""JSON, whole or as JSON Lines: objects whose keys are known headings, or BioC."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from extraction.errors import UserError
from extraction.readers import headings
from extraction.readers.bioc import is_bioc, read_bioc_json
from extraction.readers.markup import has_markup
from extraction.readers.other_formats import refuse_json_reply
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import BadRecord, Entry

LARGEST_VALUE = 5_000_000  # characters; a list of records may have more
_COMMENTS = ("#", "//", "```")
_LISTS = ("resultList", "result", "results", "records", "articles", "papers", "data", "items")
_START = r"\A\s*+(?:(?:#|//|```).*+\s*+)*+"
_DOCUMENT = re.compile(_START + r'(\[\s*[{\]]|\{\s*\n|\{\s*"[^\n]*[\[{,]\s*\n[ \t]+["{])')
_LIST_START = re.compile(
    rf'\[|\{{(?s:.){{0,20000}}?"(?:documents|PubTator3|{"|".join(_LISTS)})"\s*:\s*\[(?=\s*\{{)'
)
_LIST_END = re.compile(r"(?s)\](?:(?!\n[\[{]).){0,20000}+")  # with the rest of what it is in
_BETWEEN = re.compile(r"[\s,]*")
_SOURCE = re.compile(r'"source"\s*:\s*"([^"]*)"')
LINES_SIGNATURE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # pandas has NaN for a missing value
# Where Europe PMC, Semantic Scholar and OpenAlex nest what tables have in a column.
_NESTED = {
    "pmid": ("externalIds.PubMed", "ids.pmid"),
    "doi": ("externalIds.DOI",),
    "journal": ("journalInfo.journal.title", "journal.name", "journal.title"),
    "types": ("pubTypeList.pubType",),
    "mesh": ("meshHeadingList.meshHeading.descriptorName",),
}


def is_document(start: str) -> bool:
    """Whether it is laid out on several lines, or is a list of records on one that is very long."""
    is_long_list = "\n" not in start[:40_000] and len(start) > 40_000 and start.startswith("{")
    return bool(_DOCUMENT.match(start) or (is_long_list and _LIST_START.match(start)))


def read_json_lines(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        line = line.strip(" \t\n,")
        if len(line) > LARGEST_VALUE:
            yield BadRecord(f"Line {number} has more than {LARGEST_VALUE:,} characters.")
        elif line and not line.startswith(_COMMENTS):
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError):
                yield BadRecord(f"Line {number} is not valid JSON.")
            else:
                for one in _listed(value) if isinstance(value, dict) else [value]:
                    yield from _entries(f"Line {number}", one, is_first=number == 1)


def read_json_document(pieces: Iterable[str]) -> Iterator[Entry]:
    """Lists of objects, or objects laid out on several lines."""
    values = (one for value in _values(_without_comments(pieces)) for one in _listed(value))
    for number, value in enumerate(values, 1):
        yield from _entries(f"Record {number}", value, is_first=number == 1)


def _without_comments(pieces: Iterable[str]) -> Iterator[str]:
    starts_line = True
    for piece in pieces:
        yield "\n" if starts_line and piece.lstrip().startswith(_COMMENTS) else piece
        starts_line = piece.endswith("\n")


def _values(pieces: Iterator[str]) -> Iterator[object]:
    """Those at the top. A list that is too large to hold gives its items instead."""
    text, at, lines, has_more, source = "", 0, 0, True, None
    while True:
        at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        if has_more and len(text) - at <= LARGEST_VALUE:
            lines += text.count("\n", 0, at)
            more, has_more = _taken(pieces, LARGEST_VALUE * 5 // 4 - len(text) + at)
            text, at = text[at:] + more, 0
        elif source is not None and (end := _LIST_END.match(text, at)):
            at, source = end.end(), None
        elif at == len(text) and source is None:
            return
        else:
            try:
                value, at = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                if not has_more or source is not None or not (head := _LIST_START.match(text, at)):
                    raise _fault(error, lines, has_more) from None
                at, source = head.end(), "".join(_SOURCE.findall(head[0])[:1])
            else:
                yield value | {"source": source} if source and is_bioc(value) else value


def _taken(pieces: Iterator[str], wanted: int) -> tuple[str, bool]:
    """At least so many characters, and whether there were so many."""
    taken = []
    for piece in pieces:
        taken.append(piece)
        if (wanted := wanted - len(piece)) < 0:
            break
    return "".join(taken), wanted < 0


def _fault(error: Exception, lines_before: int, has_more: bool) -> UserError:
    if not isinstance(error, json.JSONDecodeError):
        return UserError("This JSON is nested too deeply, or has too long a number.")
    place = f"line {lines_before + error.lineno:,}"
    if has_more and (error.msg.startswith("Unterminated") or error.pos > len(error.doc) - 10):
        return UserError(f"A record at {place} has more than {LARGEST_VALUE:,} characters.")
    return UserError(
        f"This is not valid JSON, at {place}: {error.msg.removesuffix(' starting at')}."
    )


def _listed(value: object, depth: int = 2) -> list[object]:
    """The records of a list, which a service's reply may have under a key."""
    if isinstance(value, dict) and depth and not headings.places_of(value).keys() & headings.CORE:
        if key := next((key for key in _LISTS if isinstance(value.get(key), list | dict)), None):
            return _listed(value[key], depth - 1)
    return value if isinstance(value, list) else [value]


def _entries(where: str, value: object, *, is_first: bool) -> Iterable[Entry]:
    if not isinstance(value, dict):
        return [BadRecord(f"{where} is not a JSON object.")]
    places, given = headings.places_of(value), list(value.values())
    if not places.keys() & {"title", "abstract"} and is_bioc(value):
        return read_bioc_json(where, value)
    if not all(_is_text(given[places[name]]) for name in places.keys() & {"title", "abstract"}):
        return [BadRecord(f"{where}: the title and the abstract must be text.")]
    named = {key: _text(one) for key, one in value.items()}
    nested = {
        name: _first_at(value, paths) for name, paths in _NESTED.items() if name not in places
    }
    fields = nested | {"journal": _first_at(value, _NESTED["journal"])} | headings.fields_of(named)
    is_only_listed = not places.keys() & {"title", "abstract"}
    if (
        is_only_listed
        and not parse_pmid(fields.get("pmid", ""))
        and headings.unread_heading(named.items()) is None
    ):
        if is_first:
            refuse_json_reply({key.lower() for key in value})
        return [BadRecord(f'{where} has neither a "title" nor an "abstract".')]
    # Scripts apply the offsets of `extract` to their own text, so only markup changes it.
    is_verbatim = not any(has_markup(fields.get(name, "")) for name in ("title", "abstract"))
    record = headings.record_of(where, fields, is_verbatim=is_verbatim, may_be_stub=is_only_listed)
    return headings.minding_unread(where, record, () if "abstract" in places else named.items())


def _is_text(value: object) -> bool:
    """A list of paragraphs is."""
    parts = value if isinstance(value, list) else [value]
    return all(part is None or isinstance(part, str) for part in parts)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(str(one) for one in value if isinstance(one, str | int))
    return "" if value is None or isinstance(value, dict) else str(value)


def _first_at(value: dict[str, Any], paths: Iterable[str]) -> str:
    for path in paths:
        found: list[Any] = [value]
        for key in path.split("."):
            inner = (one[key] for one in found if isinstance(one, dict) and key in one)
            found = [item for one in inner for item in (one if isinstance(one, list) else [one])]
        if found:
            return _text(found)
    return ""
