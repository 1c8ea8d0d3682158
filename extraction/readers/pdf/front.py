"""Finds the title and the abstract on an article's first pages."""

import re
from typing import NamedTuple

from extraction.readers.full_text.titles import kind_of
from extraction.readers.pdf.layout import Block, ends_sentence
from extraction.readers.pdf.pages import Line
from extraction.readers.pdf.prose import is_prose

ABSTRACT_LABEL = re.compile(r"(?i)(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\b[\s.:—–|-]*")
_NUMBERING = re.compile(r"[0-9]\.? *")
_AFTER_ABSTRACT = re.compile(r"(?i)key ?words?\b|doi\b|©|citation:|abbreviations\b")
_PAGES = 3  # a manuscript's abstract may follow a title page, and any may follow a cover
_SHORTEST_UNLABELLED, _USUAL, _LONGEST = 300, 900, 4000


class Front(NamedTuple):
    title: list[Line]
    abstract: list[Line]
    rest: list[Block]


def front_of(blocks: list[Block]) -> Front:
    early = [block for block in blocks if block.page <= blocks[0].page + _PAGES - 1]
    title = _title(early)
    start = blocks.index(title) + 1 if title else 0
    first = _abstract_start(early, start)
    if first is None:
        return Front(title.lines if title else [], [], _from_introduction(blocks[start:]))
    lines, end = list(blocks[first].lines), first + 1
    is_labelled = first > 0 and ABSTRACT_LABEL.fullmatch(_bare(blocks[first - 1]))
    skipped = list[Block]()
    for block in early[first + 1 :]:
        length, is_open = sum(len(line.text) for line in lines), not ends_sentence(lines[-1])
        if kind_of(block.text) or _AFTER_ABSTRACT.match(block.text) or length > _LONGEST:
            break
        if block.style == blocks[first].style and is_prose(block):
            is_beneath = (
                block.page == lines[-1].page and block.lines[0].baseline > lines[-1].baseline
            )
            is_structured = re.match(r"[A-Z][\w /]{5,32}: ", block.text)
            if not (is_open or is_structured or (is_labelled and is_beneath and length < _USUAL)):
                break
            lines += block.lines
            end += len(skipped) + 1
            skipped = []
        elif is_open:
            skipped.append(block)
        else:
            break
    return Front(title.lines if title else [], lines, _from_introduction(blocks[end:]))


def _from_introduction(blocks: list[Block]) -> list[Block]:
    """What stands between the abstract and that heading is not the body."""
    for number, block in enumerate(blocks):
        if (kind := kind_of(block.text)) in ("introduction", "methods", "results"):
            is_first = kind == "introduction" and block.page <= blocks[0].page + _PAGES
            return blocks[number:] if is_first else blocks
    return blocks


def _title(early: list[Block]) -> Block | None:
    """The largest text of some length. A journal's name is shorter, and the abstract longer."""
    first_page = [block for block in early if block.page == early[0].page]
    fitting = [block for block in first_page if len(block.text) < 400 and not kind_of(block.text)]
    return max(
        fitting,
        key=lambda block: (len(block.text.split()) > 3 or len(block.text) > 28, block.size),
        default=None,
    )


def _abstract_start(early: list[Block], start: int) -> int | None:
    for number in range(start, len(early)):
        if label := ABSTRACT_LABEL.match(text := _bare(early[number])):
            if len(text) > label.end() + 40 and text[label.end()].isupper():
                return number
            if label.end() == len(text):
                return next((n for n in range(number + 1, len(early)) if is_prose(early[n])), None)
    for number in range(start, len(early)):
        if kind_of(early[number].text) in ("introduction", "results"):
            break
        if len(early[number].text) >= _SHORTEST_UNLABELLED and is_prose(early[number]):
            return number
    return None


def _bare(block: Block) -> str:
    numbering = _NUMBERING.match(block.text)
    return block.text[numbering.end() if numbering else 0 :]
