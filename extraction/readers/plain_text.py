"""Typed or pasted abstracts, with an empty line between one and the next."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from extraction.readers.lines import paragraphs
from extraction.readers.record import BadRecord, Record, checked_record
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span

_LONGEST_TITLE = 300
_FEWEST_TO_SHOW_A_WIDTH = 8  # lines
_SENTENCE_START = re.compile(r"[A-Z][a-z]*[ ,:]|[A-Z]{7}")  # "The", "BACKGROUND"; not "SOS1"
_HEADING = re.compile(r"abstract:?|summary:?", re.IGNORECASE)
# The later sections of a structured abstract are often pasted as paragraphs of their own.
_LATER_SECTION = re.compile(
    r"(objectives?|aims?|purpose|(materials and )?methods?|(study )?design|results?|findings"
    r"|conclusions?|interpretation|significance|discussion|key ?words)( and \w+|/\w+)?(:|$)",
    re.IGNORECASE,
)


def read_plain_text(lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    for number, (title, abstract) in enumerate(_abstracts(lines), 1):
        yield checked_record(f"Abstract {number}", title, abstract)


def _abstracts(text: Iterable[str]) -> Iterator[tuple[str, str]]:
    title, parts = "", list[str]()
    for lines in _paragraphs(text):
        paragraph = " ".join(lines)
        if parts and _LATER_SECTION.match(lines[0]):
            parts.append(paragraph)
        elif not title and len(parts) == 1 and _is_title_of(parts[0], paragraph):
            title, parts = parts[0], [paragraph]
        else:
            if parts:
                yield title, " ".join(parts)
            has_title = _starts_with_title(lines)
            title, parts = (lines[0], lines[1:]) if has_title else ("", [paragraph])
    if parts:
        yield title, " ".join(parts)


def _paragraphs(text: Iterable[str]) -> Iterator[list[str]]:
    for paragraph in paragraphs(text):
        if lines := [line for line in paragraph if not _HEADING.fullmatch(line)]:
            yield lines


def _is_title_of(first: str, second: str) -> bool:
    return _is_one_sentence(first) and (first[-1] != "." or not _is_one_sentence(second))


def _starts_with_title(lines: list[str]) -> bool:
    """In hard-wrapped text the first line is as long as the next, and is no title."""
    if len(lines) < 2 or len(lines[0]) > _LONGEST_TITLE:
        return False
    surplus = len(lines[0]) - len(lines[1])
    stands_out = surplus < -20 or (surplus > 20 and len(lines) > 2 and not lines[1].islower())
    return (stands_out and _is_one_sentence(lines[0])) or _breaks_the_wrapping(lines)


def _breaks_the_wrapping(lines: list[str]) -> bool:
    """Whether all lines but the first are filled to one width, and a sentence starts after it."""
    if len(lines) < _FEWEST_TO_SHOW_A_WIDTH or not _SENTENCE_START.match(lines[1]):
        return False
    width = max(map(len, lines[1:]))
    first, *rest = (
        len(line) <= width < len(line) + 1 + len(following.split()[0])
        for line, following in pairwise(lines)
    )
    return not first and all(rest)


def _is_one_sentence(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and len(split_sentences(text, Span(0, len(text)))) == 1
