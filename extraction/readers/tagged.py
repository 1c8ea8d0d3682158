"""What MEDLINE, RIS and labelled text share: tagged fields of one or more lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from typing import NamedTuple

from extraction.readers.record import BadRecord, Record

_CUT_OFF = "cut off"


class Field(NamedTuple):
    tag: str
    lines: list[str]
    follows_gap: bool = False  # an empty line


class Fields(defaultdict[str, list[str]]):
    """The values of each tag in one record."""

    @classmethod
    def of(cls, listed: Iterable[Field]) -> "Fields":
        fields = cls(list)
        for tag, lines, _ in listed:
            fields[tag].append("\n".join(lines))
        return fields

    def first(self, *tags: str) -> str:
        return next((value for tag in tags for value in self.get(tag, ()) if value), "")

    def joined(self, *tags: str) -> str:
        return "\n".join(value for tag in tags for value in self.get(tag, ()))


# Given a record's fields so far, their tags and the next field: None if that belongs to the record,
# and else the index at which the next record starts.
Boundary = Callable[[list[Field], Set[str], Field], int | None]


def read_tagged(
    lines: Iterable[str],
    field_start: re.Pattern[str],
    boundary: Boundary,
    to_record: Callable[[str, Fields], Record | BadRecord | None],
) -> Iterator[Record | BadRecord]:
    for number, fields in enumerate(grouped(_fields_in(lines, field_start), boundary), 1):
        record = to_record(f"Record {number}", fields)
        if record and _CUT_OFF in fields:  # half an abstract must not pass for a whole one
            yield BadRecord(f"Record {number}: the file breaks off in its abstract.", record.pmid)
        elif record:
            yield record


def grouped(fields: Iterable[Field], boundary: Boundary) -> Iterator[Fields]:
    record, tags = list[Field](), set[str]()
    for field in fields:
        if start := boundary(record, tags, field):
            yield Fields.of(record[:start])
            record = record[start:]
            tags = {one.tag for one in record}
        record.append(field)
        tags.add(field.tag)
    yield Fields.of(record)


def start_before_repeat(record: list[Field], repeat: Field, texts: Set[str]) -> int:
    """A record has `repeat` once. The next may have begun earlier, with its ID for example.

    `texts` are the tags of the title and the abstract.
    """
    tags = [field.tag for field in record]
    later = range(tags.index(repeat.tag) + 1, len(record))
    if tags[0] != repeat.tag and (again := [at for at in later if tags[at] == tags[0]]):
        return again[-1]
    gaps = [at for at in later if record[at].follows_gap]
    if gaps and not repeat.follows_gap:
        moved, kept = set(tags[gaps[-1] :]), set(tags[: gaps[-1]])
        if moved & texts <= kept:
            return gaps[-1]
    return len(record)


def _fields_in(lines: Iterable[str], field_start: re.Pattern[str]) -> Iterator[Field]:
    field, line, is_gap = None, "", False
    for line in lines:
        if match := field_start.match(line):
            if field:
                yield field
            field, is_gap = Field(match[1], [line[match.end() :].strip()], is_gap), False
        elif not (more := line.strip()):
            is_gap = True
        elif field:
            field.lines.append(more)
    if field:
        yield field
        if field.tag in ("AB", "N2") and not line.endswith(("\n", ".", "?", "!", ")")):
            yield Field(_CUT_OFF, [])
