"""What experiments add to a protein's name: tags, mutations and states."""

import re

from extraction.proteins.lists import items, read_list
from extraction.text.spans import Span
from extraction.text.spelling import SUBSTITUTION

_TAGS = {row["kind"]: items(row["names"]) for row in read_list("tags")}
ALWAYS_TAGS = _TAGS["always"]
_SHOWN_AS_TAG = re.compile(
    rf"(?i)(?<![\w-])(?:anti-({'|'.join(_TAGS['sometimes'])})\b"
    rf"|({'|'.join(_TAGS['sometimes'])})[- ](?:tag|epitope|fusion))"
)
_DELETION = r"(?:Δ|Delta)[ -]?[A-Z\d][\w-]{0,9}|Δ|\d{1,4}-\d{2,4}"
_LABEL = r"(?<![A-Z])(?:WT|FL|DN|KD)|(?<![a-z])(?:wt|mut|ts)|[+-]/[+-]"
_CHANGE = rf"{SUBSTITUTION}|{_DELETION}|G[DT]P(?:γS|gammaS)?|{_LABEL}"
_CHANGES = re.compile(
    r"^(?:mut|wt|WT-|Δ|DN-|dn)-?(?=[A-Z]\w\w)"
    rf"|(?<=\w\w\w)(?:[ (_/,·•-]{{0,2}}(?:{_CHANGE})\)?){{1,4}}$"
)
_MUTATION_IN_BRACKETS = re.compile(rf"(?<=\w\w) ?\(({SUBSTITUTION}|[-+]/[-+])\)?$")


class Tags:
    """Those of one paper."""

    def __init__(self, text: str) -> None:
        shown = {(one or other).lower() for one, other in _SHOWN_AS_TAG.findall(text)}
        self._text, self.shown = text, shown
        either = "|".join(sorted({*ALWAYS_TAGS, *shown}))
        tag = rf"(?i:(?:\d{{1,2}}[x×]?)?(?:{either})\d?)"
        self._before = re.compile(rf"((?:{tag}(?:-tagged)?|(?i:anti|phospho|His))[- ])+(?=\w\w)")
        self._after = re.compile(rf"(?<=\w\w)(-{tag})+$")

    def stripped(self, span: Span) -> Span:
        """The "p85" of "GST-p85", and the "BRAF" of "BRAF(V600E)"."""
        if before := self._before.match(self._text, *span):
            span = Span(before.end(), span.end)
        name = span.of(self._text)
        after = self._after.search(name) or _MUTATION_IN_BRACKETS.search(name)
        return Span(span.start, span.start + after.start()) if after else span


def unchanged(name: str) -> str:
    """The "pam18" of "pam18Δ1-60", and the "Ran" of "RanGDP"."""
    return _CHANGES.sub("", name)
