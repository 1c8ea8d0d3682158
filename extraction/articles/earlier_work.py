"""Tells what an article shows from what it cites."""

import re
from functools import cache

from extraction.articles.figures import Figures
from extraction.articles.layout import Layout
from extraction.readers.sections import SectionType
from extraction.text.citations import MARK
from extraction.text.spans import Span

_TOLD = (
    r"(?:shown|reported|found|demonstrated|described|established|identified|documented|observed)"
)
_EARLIER = re.compile(
    rf"""\b(?: [Pp]revious(?:ly)? | [Pp]rior\ (?:work|stud) | [Oo]riginally | [Ww]e\ and\ others
      | (?:[Ee]arlier|[Rr]ecent|[Oo]ther|[Pp]ublished)\ (?:work|stud|report|finding|group)
      | [Rr]ecently | [Rr]eportedly | et\ al\.?\ [a-z(\[] | (?:is|are|was|were|well)[ -]known
      | ha(?:s|ve|d)\ (?:\w+\ )?been\ (?:\w+ly\ )?{_TOLD} | w(?:as|ere)\ (?:\w+\ )?reported )""",
    re.VERBOSE,
)
_OWN = re.compile(
    r"""\b(?: ^To\ (?!date) | [Ww]e\b(?!\ and\ others) | [Oo]ur\b | [Hh]ere(?:in)?\b
      | not\ shown
      | (?:[Tt]his|present|current)\ (?:study|work|paper|report|article)
      | [Tt]hese\ (?:results|data|findings|experiments) )""",
    re.VERBOSE,
)
# These compare the paper's own result with earlier work, or credit a protocol.
_IN_PASSING = re.compile(
    r"""\b(?: [Aa]s\ (?:\w+\ )?(?:described|expected)
      | [Cc]onsistent\ with | [Ii]n\ (?:agreement|line|accord\w*|keeping|contrast)\ (?:with|to)
      | [Ss]imilar\ to | [Cc]onfirm\w* )(?:(?!\ that\ )[^,;]){0,120}+(?!\ that\ )
      | previously\ (?:un\w+|described)""",
    re.VERBOSE,
)
_TURN_TO_OWN = re.compile(
    r"\b(?:[Hh]ere(?:in)?,? we|[Ww]e (?!and others|(?:\w+ )?(?:previously|recently|earlier))"
    r"|[Oo]ur (?:results|data|findings)|(?:[Tt]his|present|current) (?:study|work|paper|report))"
)
_NEVER_CITED = (SectionType.ABSTRACT, SectionType.FIGURE, SectionType.TABLE)


class EarlierWork:
    def __init__(self, layout: Layout, figures: Figures) -> None:
        self._layout, self._figures = layout, figures
        self._signs = cache(self._signs_in)

    def is_reported(self, sentence: Span, pair: Span) -> bool:
        """The signs nearest to the pair decide: "As A binds B [3], we asked whether C does"."""
        section = self._layout.section_at(sentence.start).type
        if section in _NEVER_CITED:
            return False
        earlier, citations, own, figures = self._signs(sentence)
        if section == SectionType.METHODS:
            return bool(earlier) and not own
        next_citation = min((one for one in citations if one > pair.start), default=sentence.end)
        is_shown = any(pair.start < one < next_citation for one in figures)
        if is_shown and section != SectionType.INTRODUCTION:
            return False
        last_own = max((one for one in own + figures if one < pair.end), default=-1)
        # "We have previously shown", but not "Previously it bound C, and here we show".
        if any(last_own - len("Previously, ") <= one < pair.end for one in earlier):
            return True
        if last_own >= 0:
            return False
        if next_citation < sentence.end or (earlier and not own):
            return True
        return section == SectionType.INTRODUCTION and not self._follows_own_work(sentence)

    def _follows_own_work(self, sentence: Span) -> bool:
        """An introduction is about earlier work until its authors turn to theirs."""
        spans = [sentence, *self._layout.before(sentence, 8)]
        return bool(_TURN_TO_OWN.search(self._layout.text, spans[-1].start, sentence.end))

    def _signs_in(self, sentence: Span) -> tuple[list[int], list[int], list[int], list[int]]:
        """Where it speaks of earlier work, cites, speaks of this work, and points to a figure."""
        text = _IN_PASSING.sub(lambda found: " " * len(found[0]), sentence.of(self._layout.text))
        earlier, citations, own = (
            [sentence.start + found.start() for found in pattern.finditer(text)]
            for pattern in (_EARLIER, MARK, _OWN)
        )
        return earlier, citations, own, [one.span.start for one in self._figures.named_in(sentence)]
