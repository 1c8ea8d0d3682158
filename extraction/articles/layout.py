"""Finds one's way about a paper: its sections, paragraphs, sentences and legends."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from extraction.proteins.grounding import Mention
from extraction.readers.record import Record
from extraction.readers.sections import Section, SectionType
from extraction.results import sections_in_text
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators

_ABSTRACT = Section(SectionType.ABSTRACT.value, "", 0, 0)


class Layout:
    """All offsets are into `text`. A paragraph is split only when it is asked for."""

    def __init__(self, record: Record, mentions: list[Mention]) -> None:
        self.record, self.mentions = record, mentions
        self.sections = sections_in_text(record)
        self._section_starts = [section.start for section in self.sections]
        self._paragraph_starts = [0, *accumulate(len(one) + 1 for one in record.paragraphs)]
        self._mention_starts = [mention.span.start for mention in mentions]
        self._sentences: dict[int, list[Span]] = {}

    @cached_property
    def text(self) -> str:
        return plain_separators(self.record.text)

    def section_at(self, position: int) -> Section:
        number = bisect_right(self._section_starts, position)
        return self.sections[number - 1] if number else _ABSTRACT

    def before(self, sentence: Span, most: int) -> list[Span]:
        """The sentences before it in its paragraph, nearest first."""
        sentences = self._paragraph_at(sentence.start)
        number = bisect_left(sentences, (sentence.start,))
        return sentences[max(0, number - most) : number][::-1]

    def after(self, sentence: Span, most: int) -> list[Span]:
        sentences = self._paragraph_at(sentence.start)
        number = bisect_left(sentences, (sentence.end,))
        return sentences[number : number + most]

    def mentions_in(self, span: Span) -> list[Mention]:
        first, last = (bisect_left(self._mention_starts, end) for end in span)
        return self.mentions[first:last]

    def _paragraph_at(self, position: int) -> list[Span]:
        number = bisect_right(self._paragraph_starts, position)
        if number not in self._sentences:
            start, following = self._paragraph_starts[number - 1 : number + 1]
            self._sentences[number] = split_sentences(self.text, Span(start, following - 1))
        return self._sentences[number]
