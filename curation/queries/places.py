"""Where in a paper's text two names stand."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache

from curation.models.papers import Abstract
from extraction.errors import UserError
from extraction.readers.sections import SectionType
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators

_MOST_OFFERED = 5
_SELDOM_SHOWING = (SectionType.INTRODUCTION, SectionType.METHODS, SectionType.DISCUSSION)


def section_at(abstract: Abstract, offset: int) -> str:
    inside = offset - len(abstract.title) - len(abstract.body) - 2
    types = (type_ for type_, _, start, *_ in reversed(abstract.sections) if start <= inside)
    return next(types, SectionType.ABSTRACT.value)


def paragraph_at(abstract: Abstract, offset: int) -> Span:
    title_end = len(abstract.title)
    abstract_end, text = title_end + 1 + len(abstract.body), abstract.text
    if offset <= abstract_end:
        return Span(0, title_end) if offset < title_end else Span(title_end + 1, abstract_end)
    end = text.find("\n", offset)
    return Span(max(text.rfind("\n", 0, offset), abstract_end) + 1, len(text) if end < 0 else end)


def quoted_sentences(abstract: Abstract, names: Iterable[Span]) -> list[Span]:
    """The one or two that hold these names, in order."""
    first, second = sorted(_sentence_at(abstract, name) for name in names)
    is_one = first.overlaps(second)
    return [Span(first.start, max(first.end, second.end))] if is_one else [first, second]


def occurrences(name: str, text: str) -> list[Span]:
    """Whole words if there are any, so that "Ras" is not found in "RasGAP"."""
    spelt = r"\s+".join(map(re.escape, name.split()))
    for pattern in (rf"(?<!\w){spelt}(?!\w)", rf"(?i)(?<!\w){spelt}(?!\w)", spelt):
        if spelt and (matches := list(re.finditer(pattern, text))):
            return [Span(*match.span()) for match in matches]
    raise UserError(f"“{name}” is not in this paper. Type the name as it stands there.")


def best_places(
    abstract: Abstract, ones: list[Span], others: list[Span]
) -> list[tuple[Span, Span]]:
    """For each sentence, the nearest two. A name that is given twice is paired with itself."""

    def nearest(one: Span) -> Span:
        after = bisect_left(others, one)
        around = others[max(after - 1, 0) : after + 2]
        apart = [other for other in around if other == one or not other.overlaps(one)] or around
        return min(apart, key=lambda other: abs(other.start - one.start))

    def remoteness(pair: tuple[Span, Span]) -> tuple[int, bool, int]:
        is_aside = section_at(abstract, pair[0].start) in _SELDOM_SHOWING
        return len(quoted_sentences(abstract, pair)), is_aside, abs(pair[0].start - pair[1].start)

    places: dict[tuple[Span, ...], tuple[Span, Span]] = {}
    for pair in sorted(((one, nearest(one)) for one in ones), key=remoteness):
        places.setdefault(tuple(quoted_sentences(abstract, pair)), pair)
    return list(places.values())[:_MOST_OFFERED]


def _sentence_at(abstract: Abstract, name: Span) -> Span:
    """It reaches as far as the name does."""
    paragraph = paragraph_at(abstract, name.start)
    sentences = _sentences_of(paragraph.of(abstract.text))
    number = bisect_right(sentences, name.start - paragraph.start, key=lambda one: one.start)
    start, end = sentences[max(number - 1, 0)] if sentences else (0, 0)
    return Span(min(paragraph.start + start, name.start), max(paragraph.start + end, name.end))


@lru_cache(maxsize=256)
def _sentences_of(paragraph: str) -> list[Span]:
    return split_sentences(plain_separators(paragraph), Span(0, len(paragraph)))
