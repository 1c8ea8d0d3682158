"""Tokens as the CRAFT treebank has them: split at hyphens and slashes, except after a prefix."""

import re
from functools import partial

from extraction.text.spans import Span
from extraction.text.spelling import HYPHENS, INVISIBLE

_PREFIXES = "anti|co|de|hetero|homo|inter|intra|mid|multi|non|over|post|pre|pro|re|semi|sub|un"
_TOKEN = re.compile(
    rf"""(?=\S)(?:
      [a-z]++(?<!cannot)(?=[ ,])                      # most words: skip the other branches
    | (?:e\.g|i\.e|Figs?|vs|al|spp?|cf|approx)\.      # abbreviations keep their full stop
    | [A-Z]\.(?=\s[a-z]{{3,}}\b)                      # the genus in "E. coli"
    | \d+(?:\.\d+|,\d{{3}}\b)+
    | (?i:{_PREFIXES})[{HYPHENS}][a-zﬀ-ﬆ]{{3,}}\b     # but "anti-p53" frees the protein
    | [Cc]an(?=not\b) | [A-Za-z]{{1,6}}(?=n['’]t\b) | n['’]t\b | ['’]s\b
    | \w[\w\u0300-\u036f{INVISIBLE}]*
    | --+ | \S
    )""",
    re.VERBOSE,
)
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")
_as_span = partial(tuple.__new__, Span)  # Span(...) adds a Python call for every word


def split_tokens(text: str, within: Span) -> list[Span]:
    return list(map(_as_span, map(re.Match.span, _TOKEN.finditer(text, *within))))


def split_words(text: str) -> list[str]:
    """The same tokens as strings, where offsets are not needed."""
    return _TOKEN.findall(text)


def distinct_words(text: str) -> set[str]:
    return set(_LETTERS_AND_DIGITS.findall(text))
