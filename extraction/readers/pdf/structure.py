"""Sorts the blocks after the abstract into headings, paragraphs and legends."""

import re
from collections import Counter
from dataclasses import dataclass, field

from extraction.readers.full_text.outline import Outline
from extraction.readers.full_text.titles import ABOUT, LABEL, LEFT_OUT, REFERENCES, kind_of, label_of
from extraction.readers.pdf.layout import Block, ends_sentence, usual_style
from extraction.readers.pdf.pages import Line
from extraction.readers.pdf.prose import is_aside, is_prose
from extraction.readers.pdf.wording import Wording
from extraction.readers.sections import SectionType

_AFTER_LABEL = re.compile(r"\s*[.:|—–]\s*|\s+(?=[A-Z(])|\s*$")
_CONTINUED = re.compile(r"(?i)\(?continued( on next page)?\)?\.?|\s*doi: ?\S+$")
_LONGEST_HEADING = 200


@dataclass
class _Piece:
    """A heading if it has a level, and otherwise a paragraph."""

    lines: list[Line]
    level: int = 0


@dataclass
class _Sorter:
    style: tuple[float, str]  # of the running text
    top_style: tuple[float, str] | None  # of headings such as "Results"
    last_page: int
    pieces: list[_Piece] = field(default_factory=list)
    legends: list[list[Line]] = field(default_factory=list)
    section: str = ""
    section_size: float = 0  # methods are often in smaller type

    def add(self, block: Block, following: Block | None) -> None:
        kind = kind_of(block.text) if block.text.lstrip("0123456789. ")[:1].isupper() else ""
        if kind == ABOUT and block.page < min(2, self.last_page - 1):
            return  # a box on the first pages, after which the text goes on
        if _starts_legend(block):
            self.legends.append(list(block.lines))
        elif kind:
            self._heading(block, kind)
        elif self._goes_on_legend(block):
            self.legends[-1] += block.lines
        elif is_aside(block):
            pass
        elif self._is_heading(block, following):
            self._heading(block, "")
        elif self._is_text(block):
            self._paragraph(block)

    @property
    def _is_open(self) -> bool:
        last = self.pieces[-1] if self.pieces else None
        return bool(last and not last.level and not ends_sentence(last.lines[-1]))

    def _heading(self, block: Block, kind: str) -> None:
        is_top = block.style == self.top_style or kind == REFERENCES
        if kind and self.top_style:
            is_top = is_top or block.size >= self.top_style[0] - 0.1
        if is_top or (kind and not self.top_style):
            is_top, self.section, self.section_size = True, kind, 0
        self.pieces.append(_Piece(block.lines, 1 if is_top else 2))

    def _paragraph(self, block: Block) -> None:
        self.section_size = self.section_size or block.size
        goes_on = self._is_open or block.text.split()[0].islower() and block.text[0].isascii()
        if goes_on and self.pieces and not self.pieces[-1].level:
            self.pieces[-1].lines += block.lines
        else:
            self.pieces.append(_Piece(list(block.lines)))

    def _is_text(self, block: Block) -> bool:
        size, font = self.style
        if block.style == self.style:
            return is_prose(block) or len(block.lines) > 1 or ends_sentence(block.lines[-1]) or self._is_open
        if not is_prose(block):
            return block.style == (self.section_size, font) and len(block.text) > 30
        if abs(block.size - size) < 0.03 * size:
            return len(block.lines) > 1 or ends_sentence(block.lines[-1])
        if self.section != SectionType.METHODS or not 0.7 * size < block.size < size:
            return False
        return block.size == self.section_size if self.section_size else len(block.lines) > 1

    def _is_heading(self, block: Block, following: Block | None) -> bool:
        if len(block.text) > _LONGEST_HEADING or not following or self.section in LEFT_OUT and block.style != self.top_style:
            return False
        if block.style == self.style and not block.lines[0].is_bold:
            return False
        starts_well = re.match(r"[0-9. ]*\w*[A-Z]", block.text) and not self._is_open
        is_large_enough = block.size > 0.9 * (self.section_size or self.style[0])
        heads_text = self._is_text(following) or block.style == self.top_style
        return bool(starts_well and is_large_enough and heads_text and not ends_sentence(block.lines[-1]))

    def _goes_on_legend(self, block: Block) -> bool:
        """As a paragraph for each panel, or in the next column."""
        if not self.legends or block.page != self.legends[-1][-1].page or not is_prose(block):
            return False
        legend, first = self.legends[-1], block.lines[0]
        if abs(block.size - legend[-1].size) > 0.03 * block.size:
            return False
        is_beneath = 0 < first.baseline - legend[-1].baseline < 2.6 * block.size
        if block.style == self.style or block.size == self.section_size:
            is_only_title = len(legend) < 3 and legend[-1].is_bold
            return is_beneath and (is_only_title or self.section in LEFT_OUT or bool(re.match(r"\(\w\b", block.text)))
        return is_beneath or abs(first.baseline - legend[0].baseline) < 2 * block.size


def outline_of(blocks: list[Block], wording: Wording) -> Outline:
    outline = Outline()
    if not blocks:
        return outline
    sorter = _Sorter(_text_style(blocks), _top_style(blocks), blocks[-1].page)
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        sorter.add(block, following)
    for piece in sorter.pieces:
        text = wording.paragraph(piece.lines)
        outline.heading(text, piece.level) if piece.level else outline.paragraph(text)
    for text in map(wording.paragraph, sorter.legends):
        if (named := label_of(text)) and (start := _legend_start(text)):
            outline.legend(*named, [_CONTINUED.sub("", text[start:])])
    return outline


def _text_style(blocks: list[Block]) -> tuple[float, str]:
    """Of the introduction, results and discussion: long methods or references may outweigh them."""
    section, lines = "", list[Line]()
    for block in blocks:
        section = kind_of(block.text) or section
        if section not in (SectionType.METHODS, *LEFT_OUT) and is_prose(block):
            lines += [] if _starts_legend(block) else block.lines
    return usual_style(lines or [line for block in blocks for line in block.lines])


def _top_style(blocks: list[Block]) -> tuple[float, str] | None:
    headings = (block for block in blocks if kind_of(block.text) not in ("", ABOUT))
    counts = Counter(block.style for block in headings if not block.text.islower())
    return max(counts, key=lambda style: (counts[style], style), default=None)


def _starts_legend(block: Block) -> bool:
    return bool(block.text[0].isupper() and _legend_start(block.text))


def _legend_start(text: str) -> int:
    """After its label; or 0, as in "Figure 2 shows"."""
    label = LABEL.match(text)
    after = label and _AFTER_LABEL.match(text, label.end())
    return after.end() if after else 0
