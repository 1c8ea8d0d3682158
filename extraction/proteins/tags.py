"""What the tagger says of a token, and of a stretch of text."""

from typing import NamedTuple

from extraction.text.spans import Span

# A token's tag is OUTSIDE, or a name's kind (PROTEIN or FAMILY) plus the token's place in it.
OUTSIDE, PROTEIN, FAMILY = 0, 1, 5
ONLY, FIRST, INNER, LAST = range(4)
TAG_COUNT = 9


class Name(NamedTuple):
    span: Span
    is_family: bool  # or a complex


def places(length: int) -> list[int]:
    return [ONLY] if length == 1 else [FIRST, *[INNER] * (length - 2), LAST]
