"""Puts an article's headings, paragraphs and legends together as a body in typed sections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from extraction.readers.full_text.titles import LEFT_OUT, kind_of
from extraction.readers.record import BadRecord, Record, storable
from extraction.readers.sections import Section, SectionType

LONGEST_BODY = 1_000_000
_POINTS_TO_FIGURE = re.compile(r"(?i)\bfig(?:ure)?s?\b")
_OWN_WORDS = ""


@dataclass
class _Part:
    kind: str
    title: str = ""
    label: str = ""
    paragraphs: list[str] = field(default_factory=list)


class Outline:
    """Is given the article in reading order. Legends and tables go after the running text."""

    def __init__(self) -> None:
        self._text = [_Part(_OWN_WORDS)]
        self._floats: list[_Part] = []
        self._open: list[tuple[int, str]] = []  # the level and kind of each heading above

    def heading(self, title: str, level: int = 1, kind: str = "") -> None:
        """`kind` is what the file says of the section, for a title that does not tell."""
        title = _one_line(title)[:300]
        self._open = [above for above in self._open if above[0] < level]
        outer, own = self._open[-1][1] if self._open else "", kind_of(title) or kind
        kind = own if own in LEFT_OUT else outer or own
        self._open.append((level, kind))
        self._text.append(_Part(kind, title))

    def paragraph(self, text: str) -> None:
        if text := _one_line(text):
            self._text[-1].paragraphs.append(text)

    def legend(self, kind: SectionType, label: str, paragraphs: Iterable[str]) -> None:
        lines = list(filter(None, map(_one_line, paragraphs)))
        if label and self._floats and self._floats[-1].label == label:  # continued
            self._floats[-1].paragraphs += lines
        else:
            self._floats.append(_Part(kind, "", label, lines))

    def added_to(
        self, record: Record | BadRecord, where: str, body_format: str
    ) -> Record | BadRecord:
        if isinstance(record, BadRecord):
            return record
        texts, sections, start = list[str](), list[Section](), 0
        for part in [*self._typed(record.is_review), *self._floats]:
            if text := "\n".join(part.paragraphs):
                end = start + len(text)
                sections.append(Section(str(part.kind), part.title, start, end, part.label))
                texts.append(text)
                start = end + 1
        if start > LONGEST_BODY:
            return too_long(where, record)
        if not texts:
            return record
        body = "\n".join(texts)
        return replace(record, body=body, sections=tuple(sections), body_format=body_format)

    def _typed(self, is_review: bool) -> Iterator[_Part]:
        """Letters have no heading for their results, and often none for their introduction."""
        opening, *rest = (part for part in self._text if part.kind not in LEFT_OUT)
        has_results = is_review or any(part.kind == SectionType.RESULTS for part in rest)
        usual = SectionType.OTHER if has_results else SectionType.RESULTS
        rest = [part for part in rest if part.paragraphs]
        kinds = [part.kind for part in rest]
        if not opening.paragraphs and kinds:
            opens_untyped = not kinds[0] and SectionType.INTRODUCTION not in kinds
            is_all_in_one = kinds[0] == SectionType.INTRODUCTION and not has_results and all(kinds)
            opening = rest.pop(0) if opens_untyped or is_all_in_one else opening
        count = len(opening.paragraphs)
        if not has_results:
            shows = (n for n, one in enumerate(opening.paragraphs) if _POINTS_TO_FIGURE.search(one))
            count = next(shows, count if rest else min(count, 1))
        yield _Part(SectionType.INTRODUCTION, opening.title, "", opening.paragraphs[:count])
        yield _Part(usual, opening.title, "", opening.paragraphs[count:])
        for part in rest:
            is_known = part.kind and part.kind != SectionType.ABSTRACT
            yield part if is_known else replace(part, kind=usual)


def too_long(where: str, record: Record) -> BadRecord:
    reason = f"{where}: the article is longer than {LONGEST_BODY:,} characters."
    return BadRecord(reason, record.pmid, record.pmcid)


def _one_line(text: str) -> str:
    return " ".join(storable(text).split())
