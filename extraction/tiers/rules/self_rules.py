"""What R1 and R2 match where a protein meets itself, and so is named only once."""

import re
from collections.abc import Iterator
from functools import lru_cache

from extraction.syntax.graph import SUBJECTS, Arc, Graph
from extraction.tiers.rules.matches import Match, beside, through
from extraction.tiers.rules.participants import Participant, is_protein, participants
from extraction.tiers.rules.relation_words import (
    RelationWord,
    is_physical,
    noun_named,
    verb_named,
)

_MERS = "(?:di|tri|tetra|penta|hexa|hepta|octa|oligo|multi)mer"
_ASSEMBLY = re.compile(rf"(homo-?)?{_MERS}s?")
_ASSEMBLING = re.compile(rf"(homo-?)?{_MERS}i[sz](?:(e[sd]?|ing)|ation)")
_REFLEXIVE = re.compile(r"(?:trans-?)?auto-?(\w+)")
_ITSELF = ("itself", "themselves")
_DIMERIZE = verb_named("dimerize")
_BEING = ("as", "into")


@lru_cache(maxsize=50_000)
def could_be_reflexive(word: str) -> bool:
    word = word.lower()
    if own := _REFLEXIVE.fullmatch(word):
        return bool(_physical(verb_named(own[1]) or noun_named(own[1])))
    return word in ("self", *_ITSELF) or any(
        one.fullmatch(word) for one in (_ASSEMBLY, _ASSEMBLING)
    )


def subject_with_itself(graph: Graph, trigger: int) -> Iterator[Match]:
    """ "A homodimerizes", "A binds itself", "A autophosphorylates", "A forms dimers"."""
    text = graph.words[trigger]
    if text in _ITSELF:
        for arc in graph.above(trigger, "dobj", "prep_with", "prep_to"):
            word = _physical(verb_named(graph.words[arc.head]))
            if word and arc.label in ("dobj", *word.partner_labels):
                subjects = participants(graph, graph.below(arc.head, "nsubj"))
                yield from _each([through(arc, one) for one in subjects], word)
    elif _ASSEMBLY.fullmatch(text):
        if not graph.below(trigger, "prep_of"):
            yield from _each(_assembled(graph, trigger), _DIMERIZE)
    elif word := _reflexive(graph, trigger, is_verb=True):
        yield from _each(_alone(graph, trigger, graph.below(trigger, *SUBJECTS)), word)


def noun_with_itself(graph: Graph, trigger: int) -> Iterator[Match]:
    """ "Self-association of A", "A homodimers", "A autophosphorylation"."""
    text = graph.words[trigger]
    is_assembly = text.startswith("homo") and _ASSEMBLY.fullmatch(text)
    if word := _DIMERIZE if is_assembly else _reflexive(graph, trigger, is_verb=False):
        before = trigger - 1 - 2 * _follows_self(graph, trigger)
        owners = _alone(graph, trigger, graph.below(trigger, "prep_of"))
        if not owners and is_protein(graph, before) and not _is_joined(graph, before):
            owners = [] if _has_partner(graph, trigger) else [beside(trigger, before)]
        yield from _each(owners, word)


def _reflexive(graph: Graph, trigger: int, is_verb: bool) -> RelationWord | None:
    text, named = graph.words[trigger], verb_named if is_verb else noun_named
    if assembling := _ASSEMBLING.fullmatch(text):
        return _DIMERIZE if bool(assembling[2]) == is_verb else None
    if own := _REFLEXIVE.fullmatch(text):
        return _physical(named(own[1]))
    return _physical(named(text)) if _follows_self(graph, trigger) else None


def _assembled(graph: Graph, noun: int) -> list[Participant]:
    """The A of "A is a dimer", "A forms dimers" and "A exists as a dimer"."""
    found = _alone(graph, noun, graph.below(noun, "nsubj")) if graph.below(noun, "cop") else []
    for arc in graph.above(noun, "dobj", *(f"prep_{word}" for word in _BEING)):
        if arc.label != "dobj" or graph.words[arc.head].startswith("form"):
            if arc.label != "dobj" or not _has_partner(graph, arc.head):
                subjects = _alone(graph, noun, graph.below(arc.head, *SUBJECTS))
                found += [through(arc, one) for one in subjects]
    return found


def _alone(graph: Graph, trigger: int, arcs: list[Arc]) -> list[Participant]:
    """Without "homo" or "self", a dimer of A and B, or of A with B, may well be a mixed one."""
    found = [one for one in participants(graph, arcs) if not _is_joined(graph, one.word)]
    text = graph.words[trigger]
    if text.startswith("homo") or "auto" in text or _follows_self(graph, trigger):
        return found
    is_mixed = _has_partner(graph, trigger) or any("hetero" in word for word in graph.words)
    nouns = [arc for arc in arcs if graph.tree[arc.dependent].tag != "WDT"]
    return [] if is_mixed or len(nouns) > 1 else found


def _has_partner(graph: Graph, index: int) -> bool:
    word = graph.words[index]
    objects = [] if word.startswith("form") else graph.below(index, "dobj")
    partners = objects or graph.below(index, "prep_with", "prep_between")
    return bool(partners) and not word.startswith("homo")


def _is_joined(graph: Graph, protein: int) -> bool:
    """Either half of "A/B" or "A-B"."""
    return any(
        is_protein(graph, protein + 2 * way) and graph.words[protein + way] in "-/:"
        for way in (-1, 1)
    )


def _follows_self(graph: Graph, index: int) -> bool:
    return graph.words[max(index - 2, 0) : index] == ["self", "-"]


def _physical(word: RelationWord | None) -> RelationWord | None:
    return word if word and is_physical(word.type) and word.verb != "form" else None


def _each(proteins: list[Participant], word: RelationWord | None) -> Iterator[Match]:
    assert word
    return (Match(one, one, word) for one in proteins)
