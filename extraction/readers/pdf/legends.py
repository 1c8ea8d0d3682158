"""Collects the legends of figures and tables, which interrupt the running text."""

import re
from collections.abc import Iterator

from extraction.readers.full_text.titles import LABEL, label_of
from extraction.readers.pdf.layout import Block, ends_sentence
from extraction.readers.pdf.pages import Line
from extraction.readers.pdf.prose import is_prose
from extraction.readers.pdf.wording import Wording
from extraction.readers.sections import SectionType

_AFTER_LABEL = re.compile(r"\s*[.:|—–](?![0-9])\s*|\s+(?=[A-Z]|\([Aa]\))|\s*$")
_PANEL = re.compile(r"\([A-Za-z]\b")
_SERVICE = re.compile(
    r"(?i)^\(?continued\b\)?\.?|fig(ure|\.) \w+\. continued on next page"
    r"|(found at: )?doi: ?10\.\S+( \([0-9.]+ [KM]B \w+\))?"
)


class Legends:
    def __init__(self) -> None:
        self._legends: list[list[Line]] = []

    def take(self, block: Block, *, looks_like_text: bool, is_listed: bool) -> bool:
        """`is_listed` is for the end of an article, where legends follow one another."""
        if starts_legend(block) or (is_listed and LABEL.match(block.text)):
            self._legends.append(list(block.lines))
        elif self._legends and self._goes_on(block, looks_like_text, is_listed):
            self._legends[-1] += block.lines
        else:
            return False
        return True

    def worded(self, wording: Wording) -> Iterator[tuple[SectionType, str, list[str]]]:
        for text in map(wording.paragraph, self._legends):
            if (named := label_of(text)) and (label := LABEL.match(text)):
                after = _AFTER_LABEL.match(text, label.end()) or label
                yield *named, [_SERVICE.sub("", text[after.end() :])]

    def _goes_on(self, block: Block, looks_like_text: bool, is_listed: bool) -> bool:
        """As a paragraph for each panel, or in the next column."""
        legend, first, last = self._legends[-1], block.lines[0], self._legends[-1][-1]
        if abs(block.size - last.size) > 0.03 * block.size or not is_prose(block):
            return False
        if is_listed:
            goes_on = not ends_sentence(last) or _PANEL.match(block.text) is not None
        else:
            goes_on = not (looks_like_text or ends_sentence(last)) and block.text[0].islower()
        if goes_on and block.page <= last.page + 1:
            return True
        if block.page != last.page:
            return False
        is_beneath = 0 < first.baseline - last.baseline < 2.6 * block.size
        if looks_like_text and not is_listed:
            is_only_title = len(legend) < 3 and last.is_bold
            return is_beneath and (is_only_title or bool(_PANEL.match(block.text)))
        return is_beneath or abs(first.baseline - legend[0].baseline) < 2 * block.size


def starts_legend(block: Block) -> bool:
    """Not so "Figure 2 shows"."""
    label = LABEL.match(block.text)
    return bool(label and block.text[0].isupper() and _AFTER_LABEL.match(block.text, label.end()))
