"""Sorts the blocks after the abstract into headings, paragraphs and legends, by their type."""

import re
from collections import Counter
from dataclasses import dataclass

from extraction.readers.full_text.outline import Outline
from extraction.readers.full_text.titles import ABOUT, LEFT_OUT, LEGENDS, REFERENCES, kind_of
from extraction.readers.pdf.layout import Block, ends_sentence, usual_style
from extraction.readers.pdf.legends import Legends, starts_legend
from extraction.readers.pdf.pages import Line
from extraction.readers.pdf.prose import is_aside, is_prose
from extraction.readers.pdf.wording import Wording
from extraction.readers.sections import SectionType

_LONGEST_HEADING = 200
_SUBDIVIDED = (SectionType.METHODS, SectionType.RESULTS, SectionType.DISCUSSION)
_HAS_CAPITAL = re.compile(r"[\W0-9]*\w*[A-Z]")
_BOX = re.compile(r"eLife digest\b|(?i:author summary|significance( statement)?|highlights)$")


@dataclass
class _Piece:
    """A heading if it has a level, and otherwise a paragraph."""

    lines: list[Line]
    level: int = 0


def outline_of(blocks: list[Block], wording: Wording) -> Outline:
    outline = Outline()
    if not blocks:
        return outline
    sorter = _Sorter(blocks)
    for block, following in zip(blocks, [*blocks[1:], blocks[-1]], strict=True):
        sorter.add(block, following)
    for piece in sorter.pieces:
        text = wording.paragraph(piece.lines)
        outline.heading(text, piece.level) if piece.level else outline.paragraph(text)
    for legend in sorter.legends.worded(wording):
        outline.legend(*legend)
    return outline


class _Sorter:
    def __init__(self, blocks: list[Block]) -> None:
        self.pieces, self.legends = list[_Piece](), Legends()
        self._style, self._top_style = _text_style(blocks), _top_style(blocks)
        self._last_page = blocks[-1].page
        self._section, self._section_size = "", 0.0  # methods are often in smaller type
        self._is_in_box = False  # with a summary for lay readers

    def add(self, block: Block, following: Block) -> None:
        kind = _kind(block)
        if kind == ABOUT and block.page < min(2, self._last_page - 1):
            return  # a note on the first pages, after which the text goes on
        if _BOX.match(block.text) and block.page < 3:
            self._is_in_box = True
        elif kind:
            self._add_heading(block, kind)
        elif (
            self.legends.take(
                block,
                looks_like_text=block.style == self._style or block.size == self._section_size,
                is_listed=self._section in LEFT_OUT,
            )
            or is_aside(block)
            or (self._is_in_box and block.style != self._style)
        ):
            return
        elif self._is_heading(block, following):
            self._add_heading(block, "")
        elif self._is_text(block):
            self._add_paragraph(block)

    @property
    def _is_mid_sentence(self) -> bool:
        last = self.pieces[-1] if self.pieces else None
        return bool(last and not last.level and not ends_sentence(last.lines[-1]))

    def _add_heading(self, block: Block, kind: str) -> None:
        is_large = not self._top_style or block.size >= self._top_style[0] - 0.1
        if kind:
            is_top = is_large or kind in (REFERENCES, LEGENDS)
        else:  # a manuscript has one style for all its headings
            is_top = block.style == self._top_style and self._section not in _SUBDIVIDED
        if is_top:
            self._section, self._section_size = kind, 0
        self.pieces.append(_Piece(block.lines, 1 if is_top else 2))
        self._is_in_box = False

    def _add_paragraph(self, block: Block) -> None:
        self._section_size, self._is_in_box = self._section_size or block.size, False
        goes_on = self._is_mid_sentence or re.match("[a-z]+ ", block.text)
        if goes_on and self.pieces and not self.pieces[-1].level:
            self.pieces[-1].lines += block.lines
        else:
            self.pieces.append(_Piece(list(block.lines)))

    def _is_text(self, block: Block) -> bool:
        size, font = self._style
        is_whole = len(block.lines) > 1 or ends_sentence(block.lines[-1])
        if block.style in (self._style, (self._section_size, font)):
            is_wide = len(block.text) > 25 * len(block.lines)  # unlike a table's cells
            return is_prose(block) or ends_sentence(block.lines[-1]) or is_wide
        if abs(block.size - size) < 0.03 * size:
            return is_prose(block) and (is_whole or self._is_mid_sentence)
        if self._section != SectionType.METHODS or not 0.7 * size < block.size < size:
            return False
        return is_prose(block) and is_whole and self._section_size in (0, block.size)

    def _is_heading(self, block: Block, following: Block) -> bool:
        is_top = block.style == self._top_style
        if len(block.text) > _LONGEST_HEADING or (self._section in LEFT_OUT and not is_top):
            return False
        if block.style == self._style or not _HAS_CAPITAL.match(block.text):
            return False
        is_large = block.size > 0.9 * (self._section_size or self._style[0])
        is_closed = block.lines[0].is_bold or not ends_sentence(block.lines[-1])
        heads_text = self._is_text(following) and not self._is_mid_sentence
        return is_large and is_closed and (heads_text or is_top)


def _kind(block: Block) -> str:
    """A line of running text may be the one word "results"."""
    return "" if block.text.islower() else kind_of(block.text)


def _text_style(blocks: list[Block]) -> tuple[float, str]:
    """Long methods or references may outweigh the rest, so they are not counted."""
    section, lines = "", list[Line]()
    for block in blocks:
        section = _kind(block) or section
        if section not in (SectionType.METHODS, *LEFT_OUT) and is_prose(block):
            lines += [] if starts_legend(block) else block.lines
    return usual_style(lines or [line for block in blocks for line in block.lines])


def _top_style(blocks: list[Block]) -> tuple[float, str] | None:
    """Of headings such as "Results"."""
    counts = Counter(block.style for block in blocks if _kind(block) not in ("", ABOUT))
    return max(counts, key=lambda style: (counts[style], style), default=None)
