"""Sentence splitting for text in which sentences may start with "p53" and end with "kinase C."."""

import re
from collections.abc import Sequence

from extraction.text.citations import (
    IN_ROUND_BRACKETS,
    NUMBERED,
    RAISED,
    is_within_citation,
    without_citations,
)
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators

# A citation after the full stop belongs to the sentence before it. "(2) The" may open an item.
_CITATION = (
    rf"(?:,? ?(?:{NUMBERED})){{1,20}}| ?{RAISED}|{IN_ROUND_BRACKETS}"
    r"|(?<=[a-z]{3}\.)\d{1,3}(?:[,–-]\d{1,3}){0,20}"
)
_POSSIBLE_END = re.compile(
    rf"""[.!?](?:[)\]"'”’]{{0,3}}(?>{_CITATION}|)(?=\s+(?P<next>\S{{1,40}}))"""
    r"|(?<=[\w)][\w)]\.)(?=(?P<glued>[A-Z][a-z]+[ ,])))"  # a lost space: "binding.The"
)
_NEVER_LAST = re.compile(
    r"(?<![\w-])(?:e\.\s?g|i\.\s?e|vs|cf|viz|approx|ca|Dr|Drs|Prof|St|Figs?|Suppl|Eq)$"
)
# These end a sentence only before an ordinary capitalised word.
_SELDOM_LAST = re.compile(
    r"(?<![\w-])(?:al|etc|[Nn]os?|[Rr]efs?|figs?|spp?|subsp|var|cv|pv|resp|wt|mol|Inc|Ltd"
    r"|(?:[A-Za-z]\.)+[A-Za-z])$"
)
_GENUS = re.compile(r"(?<![\w-])[A-Z]$")
_CAPITALISED_WORD = re.compile(r"(?:[A-Z][a-z]+|A),?$|[A-Z]{4,}:$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+[^\w-]*$")
_LONGEST_ABBREVIATION = 12


def split_sentences(text: str, within: Span) -> list[Span]:
    """The sentences of one stretch of text, without the white space around them."""
    ends = [
        match.end()
        for match in _POSSIBLE_END.finditer(text, *within)
        if _ends_sentence(text, match)
    ]
    pieces = map(Span, [within.start, *ends], [*ends, within.end])
    return [sentence for piece in pieces if (sentence := _trim(text, piece))]


def split_paragraphs(paragraphs: Sequence[str]) -> tuple[str, list[Span]]:
    """Joins them by spaces. The text comes back with plain spaces and hyphens, and with
    those citations blanked out that could pass for a name or for part of one."""
    text, sentences, start = plain_separators(" ".join(paragraphs)), [], 0
    for paragraph in paragraphs:
        sentences += split_sentences(text, Span(start, start + len(paragraph)))
        start += len(paragraph) + 1
    return without_citations(text), sentences


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    following = match["next"] or match["glued"].rstrip()
    before = (max(0, match.start() - _LONGEST_ABBREVIATION), match.start())
    if _NEVER_LAST.search(text, *before) or following[0] in ",;:)]":
        return False
    if is_within_citation(text, match.end() - 1):
        return False
    if _SELDOM_LAST.search(text, *before):
        return bool(_CAPITALISED_WORD.match(following))
    if _GENUS.search(text, *before) and following[:3].isalpha() and following[:3].islower():
        return False
    return not _LOWER_CASE_WORD.match(following)


def _trim(text: str, span: Span) -> Span | None:
    piece = span.of(text)
    if not piece.strip():
        return None
    return Span(span.end - len(piece.lstrip()), span.start + len(piece.rstrip()))
