"""Phrase trees projected from the dependency tree, for the tree kernel."""

from typing import NamedTuple

from extraction.syntax.graph import Graph
from extraction.tiers import Pair

_PHRASES = {"NN": "NP", "PR": "NP", "VB": "VP", "JJ": "ADJP", "RB": "ADVP", "IN": "PP"}


class Phrase(NamedTuple):
    """A word is a phrase with no children."""

    label: str
    children: tuple["Phrase", ...] = ()


def path_enclosed_tree(pair: Pair) -> Phrase:
    """The smallest phrase over both proteins, less the words outside them."""
    a, b = pair.places
    if a.clause is not b.clause:
        return Phrase("S", (Phrase(":", (Phrase(";"),)),))
    above_b = b.graph.path_to_root(b.word)
    top = next((word for word in a.graph.path_to_root(a.word) if word in above_b), above_b[-1])
    return _project(a.graph, top, a.word, b.word) or Phrase("S")


def _project(graph: Graph, head: int, first: int, last: int) -> Phrase | None:
    """The phrase of a word is that word and its dependents' phrases, in order."""
    tag = graph.tree[head].tag
    dependents = [arc.dependent for arc in graph.tree_arcs if arc.head == head]
    word = Phrase(tag, (Phrase("PAIR" if head in (first, last) else graph.words[head]),))
    parts = [
        _project(graph, index, first, last) if index != head else word
        for index in sorted([head, *dependents])
        if index != head or first <= head <= last
    ]
    if not (children := tuple(filter(None, parts))):
        return None
    if not dependents and not tag.startswith("NN"):
        return word
    label = "PP" if graph.tree[head].label.startswith("prep_") else _PHRASES.get(tag[:2], "X")
    return Phrase(label, children)
