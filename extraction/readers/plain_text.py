"""Typed or pasted abstracts: one on each line, or with an empty line between one and the next."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from extraction.readers.lines import tidy_lines
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import BadRecord, Record, checked_record
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span

LONGEST_TITLE = 300
_FEWEST_TO_SHOW_A_WIDTH, _MOST_PARAGRAPHS, _TELLING_LINES = 8, 4, 20  # lines
_SENTENCE_START = re.compile(r"[A-Z][a-z]*[ ,:]|[A-Z]{7}")  # "The", "BACKGROUND"; not "SOS1"
_SENTENCE_END = re.compile(r"[.?!…][\"'”’)\]]?$")
_HEADING = re.compile(r"abstract:?|summary:?", re.IGNORECASE)
# The later sections of a structured abstract are often pasted as paragraphs of their own.
_FIRST_OR_LATER = "objectives?|aims?|purpose"
_LATER_SECTION = re.compile(
    rf"({_FIRST_OR_LATER}|(materials and )?methods?|(study )?design|results?|findings"
    r"|conclusions?|interpretation|significance|discussion|key ?words)( and \w+|/\w+)?(:|$)",
    re.IGNORECASE,
)
_WHOLE_FROM_ITS_AIM = re.compile(rf"(?i)({_FIRST_OR_LATER})\b.*\b(methods?|results?|conclusions?):")


class _Id(NamedTuple):
    """A line that is only a PMID."""

    pmid: str
    opens_paragraph: bool
    closes_paragraph: bool


@dataclass
class _Abstract:
    title: str = ""
    parts: list[str] = field(default_factory=list)
    pmid: str = ""
    is_closed: bool = False


def read_plain_text(
    lines: Iterable[str], titles: Container[str] = ()
) -> Iterator[Record | BadRecord]:
    """`titles` are the lines that a document sets as headings."""
    for number, one in enumerate(_abstracts(_paragraphs(lines, titles), titles), 1):
        abstract = " ".join(one.parts)
        yield checked_record(f"Abstract {number}", one.title, abstract, one.pmid, may_be_stub=True)


def _abstracts(blocks: Iterable[list[str] | _Id], titles: Container[str]) -> Iterator[_Abstract]:
    current, ids_lead = _Abstract(), False
    for number, block in enumerate(blocks):
        if isinstance(block, _Id):
            ids_lead = ids_lead or number == 0
            is_first_line = block.opens_paragraph and not block.closes_paragraph
            is_last_line = block.closes_paragraph and not block.opens_paragraph
            if not current.pmid and (is_last_line or not (ids_lead or is_first_line)):
                current.pmid = block.pmid
                current.is_closed = block.closes_paragraph and "".join(current.parts).endswith(".")
                continue
            following = _Abstract(pmid=block.pmid)
        elif _continues(current, block, titles):
            continue
        else:
            has_title = block[0] in titles or _starts_with_title(block)
            following = (
                _Abstract(block[0], block[1:]) if has_title else _Abstract("", [" ".join(block)])
            )
            if current.pmid and not current.title and not current.parts:
                following.pmid, current.pmid = current.pmid, ""
        if current.title or current.parts or current.pmid:
            yield current
        current = following
    if current.title or current.parts or current.pmid:
        yield current


def _continues(current: _Abstract, lines: list[str], titles: Container[str]) -> bool:
    """Adds the paragraph, if it belongs to the abstract."""
    paragraph = " ".join(lines)
    if current.parts and not current.is_closed and _is_later_section(lines[0]):
        current.parts.append(paragraph)
    elif current.is_closed or lines[0] in titles:
        return False
    elif current.title in titles:  # all up to the next heading is its abstract
        current.parts.append(paragraph)
    elif (
        not current.title and len(current.parts) == 1 and _is_title_of(current.parts[0], paragraph)
    ):
        current.title, current.parts = current.parts[0], [paragraph]
    else:
        return False
    return True


def _paragraphs(text: Iterable[str], titles: Container[str]) -> Iterator[list[str] | _Id]:
    for has_text, run in groupby(tidy_lines(text), bool):
        held: _Id | None = None
        kept = (line for line in run if has_text and not _HEADING.fullmatch(line))
        for number, (pmid, lines) in enumerate(groupby(kept, _pmid_alone)):
            if held:
                yield held
            held = _Id(pmid, number == 0, False) if pmid else None
            if not pmid:
                yield from _divided(lines, titles)
        if held:
            yield held._replace(closes_paragraph=True)


def _pmid_alone(line: str) -> str | None:
    """A short number without a label is more likely a page's or a year."""
    return parse_pmid(line) if 6 < len(line) < 200 else None


def _divided(lines: Iterator[str], titles: Container[str]) -> Iterator[list[str]]:
    start = list(islice(lines, _TELLING_LINES))
    is_one_a_line, paragraph = _has_one_a_line(start), list[str]()
    for line in chain(start, lines):
        is_next = is_one_a_line and paragraph and not _is_line_above(paragraph[-1], line)
        if paragraph and (is_next or line in titles):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _has_one_a_line(lines: list[str]) -> bool:
    """Whether the lines are whole abstracts and their titles, and not parts of one abstract."""
    if len(lines) < 2 or 5 * sum(map(_is_later_section, lines)) >= len(lines):
        return False
    short = [
        could_be_title(line) or _is_line_above(line, below)
        for line, below in pairwise([*lines, ""])
    ]
    whole = [line for line, is_short in zip(lines, short, strict=True) if not is_short]
    if short[0] and sum(short) == 1 and len(whole) <= _MOST_PARAGRAPHS:
        return False  # one title, and the paragraphs of its abstract
    ended = sum(len(line) > LONGEST_TITLE or bool(_SENTENCE_END.search(line)) for line in whole)
    runs_on = any(
        not _SENTENCE_END.search(line[-3:]) and re.match(r"[a-z]+\b[ ,.]", following)
        for line, following in pairwise(lines)
    )
    return ended > 1 and 2 * ended >= max(len(lines) - 2, len(whole) + 1) and not runs_on


def _is_line_above(line: str, below: str) -> bool:
    """Whether it is the title of an abstract on the next line, even with a subtitle."""
    return len(line) < LONGEST_TITLE < len(below) / 2


def _is_later_section(line: str) -> bool:
    return bool(_LATER_SECTION.match(line)) and not _WHOLE_FROM_ITS_AIM.match(line)


def _is_title_of(first: str, second: str) -> bool:
    return could_be_title(first) and (first[-1] != "." or not could_be_title(second))


def _starts_with_title(lines: list[str]) -> bool:
    """In hard-wrapped text the first line is as long as the next, and is no title."""
    if len(lines) < 2 or len(lines[0]) > LONGEST_TITLE:
        return False
    if _is_line_above(*lines[:2]):
        return True
    surplus = len(lines[0]) - len(lines[1])
    if len(lines) == 2 and surplus < 0 and lines[0].endswith(".") and not could_be_title(lines[1]):
        return could_be_title(lines[0])
    stands_out = surplus < -20 or (surplus > 20 and len(lines) > 2 and not lines[1].islower())
    return (stands_out and could_be_title(lines[0])) or _breaks_the_wrapping(lines)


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


def could_be_title(text: str) -> bool:
    return len(text) <= LONGEST_TITLE and len(split_sentences(text, Span(0, len(text)))) == 1
