"""What MEDLINE and RIS share: fields that start with a tag and may run on over several lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from extraction.readers.record import LONGEST_TEXT, BadRecord, Record


class Fields(defaultdict[str, list[str]]):
    """The values of each tag in one record."""

    def first(self, *tags: str) -> str:
        return next((value for tag in tags for value in self.get(tag, ()) if value), "")

    def joined(self, *tags: str) -> str:
        return "\n".join(value for tag in tags for value in self.get(tag, ()))


def read_tagged(
    lines: Iterable[str],
    field_start: re.Pattern[str],
    starts_record: Callable[[str, Fields], bool],
    to_record: Callable[[str, Fields], Record | BadRecord],
) -> Iterator[Record | BadRecord]:
    fields, tag, number, line = Fields(list), "", 1, ""
    for line in lines:
        if match := field_start.match(line):
            if starts_record(tag := match[1], fields):
                if fields:
                    yield to_record(f"Record {number}", fields)
                    number += 1
                fields = Fields(list)
            fields[tag].append(line[match.end() :].strip())
        elif tag and (more := line.strip()) and len(fields[tag][-1]) <= 2 * LONGEST_TEXT:
            fields[tag][-1] += f"\n{more}"
    record = to_record(f"Record {number}", fields)
    # Half an abstract must not replace the whole one that may be stored.
    if tag in ("AB", "N2") and not line.endswith(("\n", ".", "?", "!", ")")):
        record = BadRecord(f"Record {number}: the file breaks off in its abstract.", record.pmid)
    yield record
