"""The body of an article in BioC, which is a flat list of typed passages."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from extraction.readers.full_text.outline import Outline
from extraction.readers.full_text.titles import ABOUT, REFERENCES, SUPPLEMENT, label_of
from extraction.readers.sections import SectionType

# BioC since about 2018 names each passage's section. It calls any untitled text "INTRO".
_SECTIONS = {
    "METHODS": SectionType.METHODS,
    "RESULTS": SectionType.RESULTS,
    "DISCUSS": SectionType.DISCUSSION,
    "CONCL": SectionType.DISCUSSION,
    "REF": REFERENCES,
    "SUPPL": SUPPLEMENT,
    **dict.fromkeys(("ACK_FUND", "COMP_INT", "AUTH_CONT", "ABBR", "REVIEW_INFO"), ABOUT),
}
_LATER_PANEL = re.compile(r"\(?[A-Za-z](?:[,–-] ?[A-Za-z]| and [A-Za-z])*[).,] ")
_ROW_END = re.compile(r"\t \t")


class Passage(NamedTuple):
    kind: str  # such as "paragraph", "title_1" or "fig_caption"
    section: str
    key: str  # of its figure or table
    text: str


def outline_of(passages: Iterable[Passage]) -> Outline:
    outline, counts, last = Outline(), Counter[str](), Passage("", "", "", "")
    for passage in passages:
        kind, section = passage.kind, _SECTIONS.get(passage.section, "")
        if kind.startswith(("fig", "table")):
            noun = "Fig." if kind.startswith("fig") else "Table"
            counts[noun] += _starts_float(passage, last) or not counts[noun]
            number = re.fullmatch(r"(?i)(?:f|fig|t|tab|tbl|table)0*([0-9]{1,2})", passage.key)
            named = label_of(f"{noun} {number[1] if number else counts[noun]}")
            rows = (" | ".join(_cells(row)) for row in _ROW_END.split(passage.text))
            outline.legend(*named or (SectionType.OTHER, ""), rows)
        elif kind.startswith("title"):
            level = kind.removeprefix("title_")
            outline.heading(passage.text, int(level) if level.isdecimal() else 1, section)
        elif not kind.startswith(("ref", "footnote")) and passage.section != "REVIEW_INFO":
            if section and passage.section != last.section and not last.kind.startswith("title"):
                outline.heading("", 1, section)
            outline.paragraph(passage.text)
        last = passage
    return outline


def _starts_float(passage: Passage, last: Passage) -> bool:
    """The BioC of 2014 gives figures no ids or labels, so they are counted."""
    if passage.key or last.kind[:3] != passage.kind[:3]:
        return not passage.key or passage.key != last.key
    if passage.kind.startswith("table"):
        return "caption" in passage.kind and "caption" not in last.kind
    if "title" in passage.kind or "title" in last.kind:
        return "title" in passage.kind
    is_title_above = len(last.text) < 200 and ". " not in last.text
    return not (is_title_above or _LATER_PANEL.match(passage.text))


def _cells(row: str) -> Iterable[str]:
    return filter(None, map(str.strip, row.split("\t")))
