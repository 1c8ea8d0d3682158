"""What a text is about, as far as that tells genes and organisms apart."""

import re
from collections.abc import Set
from functools import lru_cache

_LONG_WORD = re.compile(r"[a-z]{4,}")
_VAGUE_STEMS = frozenset(
    "prote facto famil membe domai conta assoc bindi like type subun relat with cell recep".split()
)


def topic_words(words: Set[str]) -> set[str]:
    """Cut short, so that "autophagy" meets "autophagic"."""
    return {word[:5].lower() for word in words}


@lru_cache(maxsize=10_000)
def name_stems(name: str) -> frozenset[str]:
    return frozenset(word[:5] for word in _LONG_WORD.findall(name.lower())) - _VAGUE_STEMS
