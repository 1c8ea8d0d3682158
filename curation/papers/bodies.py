"""Which of two bodies of an article to keep, and whether a file is of a certain paper."""

import re
from typing import Any

from curation.models.papers import Abstract

# What belongs to the body, and goes with it from one revision to the next.
BODY_FIELDS = ("full_text", "sections", "full_text_format", "licence")
_FORMATS_FROM_WORST = ("", "preprint pdf", "preprint xml", "pdf", "xml")
_WORD = re.compile(r"\w{4,}")
_FEWEST_SHARED_WORDS = 0.4


def merit_of_body(abstract: Abstract) -> int:
    return _FORMATS_FROM_WORST.index(abstract.full_text_format)


def body_of(abstract: Abstract) -> dict[str, Any]:
    return {name: getattr(abstract, name) for name in BODY_FIELDS}


def share_words(one: str, other: str) -> bool:
    """Whether much of the shorter text's wording is in the longer."""
    first, second = (set(_WORD.findall(text.lower())) for text in (one, other))
    return len(first & second) >= _FEWEST_SHARED_WORDS * min(len(first), len(second))
