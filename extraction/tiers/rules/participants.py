"""Which protein a noun phrase stands for."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.syntax.graph import Arc, Graph
from extraction.syntax.tree import PLACEHOLDER
from extraction.text.spelling import GREEK_NAMES


def _with_plurals(nouns: str) -> frozenset[str]:
    return frozenset(noun + ending for noun in nouns.split() for ending in ("", "s"))


# "The A protein" is A; "the A promoter" and "the A antibody" are not.
_WHOLES = _with_plurals(
    "protein molecule polypeptide oncoprotein glycoprotein kinase phosphatase gtpase ligase enzyme "
    "factor adaptor adapter product isoform monomer dimer homodimer trimer suppressor"
)
# What a part of A binds, A binds.
_PARTS = _with_plurals(
    "domain ectodomain region tail terminus portion segment fragment motif loop half repeat "
    "end residue form mutant"
)
_REMOVING = (
    "silencing inhibiting depleting deleting blocking targeting suppressing ablating neutralizing"
).split()
_NAMING_VERBS = ("termed", "named", "called", "designated")
_JOINERS = ("/", ":")
_HARMLESS_PREFIXES = re.compile(r"gst|flag|ha|his\d?|e?[gy]fp|phospho|pro|wt|[cpv]|\W")
_MOST_STEPS = 3


class Participant(NamedTuple):
    word: int
    arcs: tuple[Arc, ...]  # from the trigger


def is_protein(graph: Graph, index: int) -> bool:
    return 0 <= index < len(graph.tree) and graph.tree[index].word == PLACEHOLDER


def participants(graph: Graph, arcs: Iterable[Arc], *, parts: bool = True) -> list[Participant]:
    """The proteins at the ends of `arcs`. Without `parts`, "the tail of A" is not A."""
    nouns = _WHOLES | _PARTS if parts else _WHOLES
    return [one for arc in arcs for one in _resolve(graph, arc.dependent, (arc,), nouns)]


def _resolve(
    graph: Graph, index: int, arcs: tuple[Arc, ...], nouns: frozenset[str]
) -> Iterator[Participant]:
    if is_protein(graph, index) and not _is_part_of_compound(graph, index):
        yield Participant(index, arcs)
    if len(arcs) <= _MOST_STEPS:
        for other, steps in _same_thing(graph, index, nouns):
            if not any(other in (arc.head, arc.dependent) for arc in arcs):
                yield from _resolve(graph, other, (*arcs, *steps), nouns)


def _is_part_of_compound(graph: Graph, index: int) -> bool:
    """True of "anti-A", "A-dependent" and the fusion or complex "A-B", but not of "GST-A"."""
    before, after = graph.words[max(0, index - 2) : index], graph.words[index + 1 : index + 3]
    if len(before) == 2 and before[1] == "-" and not _HARMLESS_PREFIXES.fullmatch(before[0]):
        return True
    if graph.words[max(0, index - 1)] in _REMOVING:  # "silencing A lowers B"
        return not graph.above(index, "dobj")
    if after and after[0] in GREEK_NAMES:  # the name goes on: "A gamma" is not A
        return True
    return len(after) == 2 and after[0] == "-" and after[1].isalnum()


def _same_thing(
    graph: Graph, index: int, nouns: frozenset[str]
) -> Iterator[tuple[int, tuple[Arc, ...]]]:
    """Other words that name what the word at `index` names, or the protein it is a part of."""
    for arc in graph.below(index, "appos"):  # "the adaptor, A"
        yield arc.dependent, (arc,)
    if is_protein(graph, index):
        for arc in graph.below(index, "nn"):  # "A/B", which is another name or a complex
            if arc.dependent == index - 2 and graph.words[index - 1] in _JOINERS:
                yield arc.dependent, (arc,)
        return
    for arc in graph.below(index, "acl"):  # "a protein termed A"
        if graph.words[arc.dependent] in _NAMING_VERBS:
            for name in graph.below(arc.dependent, "xcomp", "dobj"):
                yield name.dependent, (arc, name)
    for arc in graph.above(index, "appos"):  # "A, a kinase that ..."
        yield arc.head, (arc,)
    if graph.below(index, "cop"):  # "A is a kinase that ..."
        for arc in graph.below(index, "nsubj"):
            yield arc.dependent, (arc,)
    if graph.words[index] in nouns and graph.words[index - 1] not in ("promoter", "enhancer"):
        owners = graph.below(index, "prep_of") if graph.words[index] in _PARTS else []
        for arc in owners or _naming_modifiers(graph, index):
            yield arc.dependent, (arc,)


def _naming_modifiers(graph: Graph, noun: int) -> list[Arc]:
    """The A of "the A cytoplasmic tail", but not of "the A binding protein"."""
    return [
        arc
        for arc in graph.below(noun, "nn", "poss")
        if all(_describes(graph, between) for between in range(arc.dependent + 1, noun))
    ]


def _describes(graph: Graph, index: int) -> bool:
    word = graph.words[index]
    return (
        is_protein(graph, index)
        or graph.tree[index].tag in ("CC", ",", "POS")
        or word in _DESCRIPTIONS
    )


_DESCRIPTIONS = frozenset(
    "/ - n c amino carboxy carboxyl terminal cytoplasmic intracellular extracellular catalytic "
    "sh2 sh3 transactivation death fusion transcription tumor tumour suppressor tyrosine "
    "protein kinase gene adaptor adapter".split()
)
