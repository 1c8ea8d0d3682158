"""The figures that a sentence points to, and the panels of their legends."""

import re
from functools import cache
from typing import NamedTuple

from extraction.articles.layout import Layout
from extraction.readers.full_text.titles import label_of
from extraction.readers.sections import Section, SectionType
from extraction.text.spans import Span

_CAPITALS = r"[A-Z](?:(?:, ?|,? and | ?- ?)[A-Z](?![\w.-]*\w))*"
_SMALL = r"[a-z](?:(?:, ?|,? and | ?- ?)[a-z]\b)*"
_CITED_PANELS = (
    rf",? ?(?P<capitals>{_CAPITALS})(?:(?<=\d[A-Z])[a-z])?\b"  # "1Aa" is a part of 1A
    rf"|(?: (?=[a-z][,;)-]|[a-z] and))?(?P<small>{_SMALL})\b"
)
_REFERENCE = re.compile(
    rf"""(?=[SsAEFfT])\b(?:
      (?P<label> (?:(?:[Ss]upplementa(?:l|ry)|[Ss]uppl?\.|Appendix|Extended\ [Dd]ata)\ )?
         (?:[Ff]ig(?:ure)?|FIG|Table)s?\.?\ ?(?:(?:S|EV)?\d{{1,2}}(?!\d)|[IV]{{1,4}}\b)
         (?:\ ?[—-]\ ?figure\ supplement\ \d{{1,2}})? )
      (?-x:{_CITED_PANELS})?
    | (?P<number>S\d{{1,2}})(?P<panel>[A-Z]?)\ (?P<noun>Fig|Table)\b )""",
    re.VERBOSE,
)
_PANEL = re.compile(
    rf"[.:;!?]\)? (\(?({_CAPITALS}|{_SMALL})(?:\)[.:,]?|[.,:] ))(?!coli|elegans|cerevisiae)"
)
_LONGEST_PANELS = 14  # characters; a longer list is as good as the whole figure
_LONGEST_STEP = 3  # from one panel's letter to the next, as a few may be marked in passing


class Figure(NamedTuple):
    label: str  # "Fig. 2"
    panels: str  # as written: "B", "A and B", "b-d"
    span: Span  # the words that point to it, or the panel's part of the legend

    def __str__(self) -> str:
        if not 0 < len(self.panels) <= _LONGEST_PANELS:
            return self.label
        return self.label + " " * ("supplement" in self.label) + self.panels

    def overlaps(self, other: "Figure") -> bool:
        own, others = _letters(self.panels), _letters(other.panels)
        return self.label == other.label and (not own or not others or bool(set(own) & set(others)))


class Figures:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._legends = {one.label: one for one in layout.sections if one.label}
        self.named_in = cache(self._named_in)
        self.panels = cache(self._panels)

    def of(self, sentence: Span, position: int) -> Figure | None:
        """The panel that the position is in, or else the sentence's next reference, or its last."""
        section = self._layout.section_at(position)
        if section.type == SectionType.ABSTRACT:
            return None
        if section.label:
            return [one for one in self.panels(section) if one.span.start <= position][-1]
        named = self.named_in(sentence)
        later = (figure for figure in named if figure.span.start >= position)
        return next(later, named[-1] if named else None)

    def legend_of(self, figure: Figure) -> list[Figure]:
        section = self._legends.get(figure.label)
        return self.panels(section) if section else []

    def _named_in(self, sentence: Span) -> list[Figure]:
        figures = []
        for found in _REFERENCE.finditer(self._layout.text, *sentence):
            words = found["label"] or f"{found['number']} {found['noun']}"
            if label := label_of(re.sub("(?i)(fig|figure|table)s", r"\1", words)):
                panels = found["capitals"] or found["small"] or found["panel"] or ""
                figures.append(Figure(label[1], panels, Span(*found.span())))
        return figures

    def _panels(self, legend: Section) -> list[Figure]:
        """The first is the title, or all of a legend without panels. It has no letter."""
        starts, names, last = [legend.start], [""], ord("a") - 1
        for found in _PANEL.finditer(f". {self._layout.text[legend.start : legend.end]}"):
            letters = _letters(found[2])
            is_inner = len(names) > 1 and names[1][0].isupper() != found[2][0].isupper()
            if letters and not is_inner and 0 < ord(letters[0]) - last <= _LONGEST_STEP:
                starts.append(legend.start + found.start(1) - 2)
                names.append(found[2])
                last = ord(letters[-1])
        spans = map(Span, starts, [*starts[1:], legend.end])
        return [Figure(legend.label, *both) for both in zip(names, spans, strict=True)]


def _letters(panels: str) -> str:
    """ "A and C-E" gives "acde"."""
    ranges = re.findall(r"\b([a-z])\b(?: ?- ?([a-z]))?", panels.lower())
    return "".join(chr(n) for a, b in ranges for n in range(ord(a), ord(b or a) + 1))
