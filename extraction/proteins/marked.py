"""The names that a curator has marked in a paper, where the tagger missed them."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from extraction.proteins.names import Spelt
from extraction.text.spans import Span
from extraction.text.spelling import Unligated, plain_separators


def marked_names(text: str, sentences: Sequence[Span], names: Sequence[str]) -> list[Spelt]:
    """Wherever they stand as whole words. Of two that start together, the longer."""
    spellings = {Unligated(plain_separators(name)).text.strip() for name in names} - {""}
    if not spellings:
        return []
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])")
    found = (match for sentence in sentences for match in pattern.finditer(text, *sentence))
    return [Spelt(Span(*match.span()), match[0], is_family=False) for match in found]


def replacing(names: Sequence[Spelt], marked: Sequence[Spelt]) -> list[Spelt]:
    """`marked`, and those of `names` that overlap none of them, in order."""
    ends = [one.span.end for one in marked]

    def is_free(name: Spelt) -> bool:
        place = bisect_right(ends, name.span.start)
        return place == len(marked) or not marked[place].span.overlaps(name.span)

    return sorted([*filter(is_free, names), *marked])
