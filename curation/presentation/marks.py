"""Cuts text into plain and marked pieces."""

from itertools import pairwise
from typing import NamedTuple

from curation.models.papers import Abstract
from curation.models.relations import GAP, Evidence
from curation.queries.places import quoted_sentences
from extraction.text.spans import Span


class Piece(NamedTuple):
    text: str
    role: str  # "a", "b", "trigger" or ""
    in_sentence: bool


def roles_of(evidence: Evidence) -> dict[Span, str]:
    trigger = evidence.graph["trigger"]
    a, b = evidence.spans
    return {b: "b", a: "a", **({Span(*trigger): "trigger"} if trigger else {})}


def marked(evidence: Evidence, within: Span) -> list[Piece]:
    return _pieces(evidence.abstract.text, within, roles_of(evidence), evidence.sentence_span)


def quoted(evidence: Evidence) -> list[Piece]:
    return _with_gap([marked(evidence, span) for span in evidence.quoted_spans])


def between_names(abstract: Abstract, a: Span, b: Span) -> list[Piece]:
    """The one or two sentences that a pair of these names would quote."""
    sentences = quoted_sentences(abstract, (a, b))
    return _with_gap([_pieces(abstract.text, one, {b: "b", a: "a"}, one) for one in sentences])


def _with_gap(sentences: list[list[Piece]]) -> list[Piece]:
    first, *later = sentences
    return [*first, Piece(GAP, "", False), *later[0]] if later else first


def _pieces(text: str, within: Span, roles: dict[Span, str], sentence: Span) -> list[Piece]:
    edges = {edge for span in (within, sentence, *roles) for edge in span}
    inside = sorted(edge for edge in edges if within.start <= edge <= within.end)
    return [
        Piece(
            piece.of(text),
            next((role for span, role in roles.items() if span.contains(piece)), ""),
            sentence.contains(piece),
        )
        for piece in map(Span._make, pairwise(inside))
    ]
