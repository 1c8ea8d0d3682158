"""Li et al.'s preprocessing: a pair is its sentence in lower case, with the proteins masked."""

import re
from typing import NamedTuple

from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling
from extraction.tiers import Pair

FIRST, SECOND, OTHER = "prot1", "prot2", "prot0"
_TOKEN = re.compile(r"[^\W_]+|\S")


class Example(NamedTuple):
    words: list[str]
    first: int  # where the pair's two proteins stand
    second: int


def example_of(pair: Pair) -> Example:
    if not (pieces := _pieces(pair)):
        return Example([FIRST, SECOND, "."], 0, 1)
    words: list[str] = []
    places = {}
    for span, mask in pieces:
        if mask:
            places[mask] = len(words)
            words.append(mask)
        elif (text := span.of(pair.passage.text)).isascii():
            words += _TOKEN.findall(text.lower())
        else:
            words += (plain_spelling(word).lower() for word in _TOKEN.findall(text))
    return Example(words, places[FIRST], places[SECOND])


def word_spans(pair: Pair) -> dict[int, Span]:
    """Where the example's words stand in the passage's text, the masks left out."""
    spans: list[Span | None] = []
    for span, mask in _pieces(pair):
        words = _TOKEN.finditer(pair.passage.text, *span)
        spans += [None] if mask else (Span(*word.span()) for word in words)
    return {place: span for place, span in enumerate(spans) if span}


def _pieces(pair: Pair) -> list[tuple[Span, str]]:
    """The sentence, cut into names with their masks and the text between. None if they overlap."""
    mentions, sentence = pair.passage.mentions, pair.passage.sentence
    a, b = mentions[pair.a], mentions[pair.b]
    if a.overlaps(b):
        return []
    masks = {
        span: OTHER for span in mentions.values() if not (span.overlaps(a) or span.overlaps(b))
    }
    masks |= {a: FIRST, b: SECOND}
    pieces, position = [], sentence.start
    for span in sorted(masks, key=lambda span: (span.start, -span.end)):
        if span.start >= position:
            pieces += [(Span(position, span.start), ""), (span, masks[span])]
            position = span.end
    return [*pieces, (Span(position, sentence.end), "")]
