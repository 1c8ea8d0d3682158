"""The form in which a piece of evidence keeps its dependency graph."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from extraction.syntax.graph import Arc
from extraction.text.spans import Span
from extraction.tiers import Finding

# Prepositions and conjunctions are folded into the labels of other arcs.
_UNDRAWN = ("punct", "case", "cc")


class StoredGraph(TypedDict):
    """As JSON, each span and arc is a list. Arcs index `words`; spans index the abstract."""

    words: Sequence[Span]
    arcs: Sequence[Arc]
    matched: Sequence[Arc]
    trigger: Span | None
    weights: NotRequired[Sequence[tuple[Span, float]]]


def stored_graph(finding: Finding, pair: Mapping[int, Span]) -> StoredGraph:
    """`pair` holds the two mentions, which are shown where a word stands for several names."""
    clause, matched = finding.clause, {frozenset(arc[:2]) for arc in finding.arcs}
    return StoredGraph(
        words=[
            next((pair[n] for n in word.mentions + word.listed if n in pair), word.span)
            for word in clause.words
        ],
        arcs=[
            arc
            for arc in (clause.graph.tree_arcs if clause.graph else ())
            if arc.label not in _UNDRAWN and frozenset(arc[:2]) not in matched
        ],
        matched=finding.arcs,
        trigger=finding.trigger,
        weights=finding.weights,
    )
