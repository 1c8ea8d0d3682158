"""Cuts text into plain and marked pieces."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from curation.models.relations import Evidence
from extraction.text.spans import Span


class Piece(NamedTuple):
    text: str
    role: str  # "a", "b", "trigger" or ""
    in_sentence: bool


def roles_of(evidence: Evidence) -> dict[Span, str]:
    trigger = evidence.graph["trigger"]
    a, b = evidence.spans
    return {a: "a", b: "b", **({Span(*trigger): "trigger"} if trigger else {})}


def marked(evidence: Evidence, within: Span) -> Iterator[Piece]:
    text, roles, sentence = (
        evidence.abstract.record.text,
        roles_of(evidence),
        evidence.sentence_span,
    )
    edges = {edge for span in (within, sentence, *roles) for edge in span}
    for start, end in pairwise(
        sorted(edge for edge in edges if within.start <= edge <= within.end)
    ):
        piece = Span(start, end)
        role = next((role for span, role in roles.items() if span.contains(piece)), "")
        yield Piece(piece.of(text), role, sentence.contains(piece))
