"""An abstract as its sentences, each with the pairs that were found or added in it."""

from typing import NamedTuple

from curation.models.papers import Abstract
from curation.models.relations import Evidence
from extraction.text.folding import folded
from extraction.text.sentences import split_paragraphs
from extraction.text.spans import Span


class Passage(NamedTuple):
    span: Span
    text: str
    pairs: list[Evidence]


def sentence_spans(abstract: Abstract) -> list[Span]:
    return split_paragraphs([abstract.title, abstract.body])[1]


def passages_of(abstract: Abstract, evidence: list[Evidence]) -> list[Passage]:
    """Evidence with a vote stays in the revision in which it was found, so its text must match."""
    text = abstract.record.text

    def is_in(span: Span, row: Evidence) -> bool:
        if row.abstract_id == abstract.id:
            return span.start <= row.sentence_start < span.end
        return folded(row.sentence) == folded(span.of(text))

    return [
        Passage(span, span.of(text), [row for row in evidence if is_in(span, row)])
        for span in sentence_spans(abstract)
    ]
