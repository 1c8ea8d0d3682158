"""PubTator's text format: `ID|t|title`, `ID|a|abstract`, then one annotation on each line."""

import re
from collections.abc import Iterable, Iterator

from extraction.readers.annotations import Mark, annotated
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import Entry, Remark, checked_record

SIGNATURE = re.compile(r"^ *[^\s|]+\|t\|", re.MULTILINE)
_TEXT = re.compile(r" *([^\s|]+)\|([ta])\|(.*)")
_MARK = re.compile(r" *\S+\t([0-9]{1,9})\t[0-9]+\t([^\t]*)\t([^\t\n]*)\t?([^\t\n]*)")


def read_pubtator(lines: Iterable[str]) -> Iterator[Entry]:
    key, texts, marks = "", dict[str, str](), list[Mark]()
    for line in lines:
        if text := _TEXT.match(line):
            if texts and (text[1] != key or text[2] in texts):
                yield from _document(key, texts, marks)
                texts, marks = {}, []
            key, texts[text[2]] = text[1], text[3]
        elif mark := _MARK.match(line):
            marks.append(Mark(int(mark[1]), mark[2], mark[3].strip(), mark[4]))
        elif line.strip() and "\t" not in line:  # with tabs it is a relation
            yield Remark("Lines left out because they are not in PubTator's format")
    yield from _document(key, texts, marks)


def _document(key: str, texts: dict[str, str], marks: list[Mark]) -> Iterator[Entry]:
    title, abstract = texts.get("t", ""), texts.get("a", "").rstrip()
    # An editor may have added the spaces after the title, or the offsets may count them.
    text = f"{title} {abstract}"
    if not any(
        mark.start > len(title) and text.startswith(mark.name, mark.start) for mark in marks
    ):
        title = title.rstrip()
    record = checked_record(f"Document {key[:40]!r}", title, abstract, parse_pmid(key) or "")
    return annotated(record, marks)
