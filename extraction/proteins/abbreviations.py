"""Finds definitions such as "proliferating cell nuclear antigen (PCNA)".

The method is that of Schwartz and Hearst (2003): the short form's letters must appear in order in
the words before it, the first of them at the start of a word. One long word may hold them in any
order, as "N6-methyladenosine" does those of "m6A".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.text.spans import Span

_SHORT_FORM = re.compile(r" \((?=[^()]*[A-Z])(\w[^\s(),;]{1,11}(?: \w{1,5})?)[),;]")
_LONG_WORD = 12


class Abbreviation(NamedTuple):
    long: Span
    short: Span


def find_abbreviations(text: str, sentence: Span) -> Iterator[Abbreviation]:
    for match in _SHORT_FORM.finditer(text, *sentence):
        letters = [letter for letter in match[1].lower() if letter.isalnum()]
        start = _long_form_start(text, Span(sentence.start, match.start()), letters)
        word = max(sentence.start, text.rfind(" ", 0, match.start()) + 1)
        if start == match.start() and start - word > _LONG_WORD:
            start = word if set(letters) <= set(text[word:start].lower()) else start
        long = Span(start, match.start())
        most_words = min(len(letters) + 5, 2 * len(letters))
        if len(match[1]) < long.end - long.start and long.of(text).count(" ") < most_words:
            yield Abbreviation(long, Span(*match.span(1)))


def _long_form_start(text: str, before: Span, letters: list[str]) -> int:
    """`before.end` where the letters are not found."""
    waiting = list(letters)
    for position in reversed(range(max(before.start, before.end - 200), before.end)):
        starts_word = position == 0 or not text[position - 1].isalnum()
        if text[position].lower() == waiting[-1] and (len(waiting) > 1 or starts_word):
            waiting.pop()
            if not waiting:
                return position
    return before.end
