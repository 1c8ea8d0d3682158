"""R6 to R8: the rules around receptors, ligands, substrates and binding sites."""

import re
from collections.abc import Iterator
from itertools import product

from extraction.syntax.graph import SUBJECTS, Arc, Graph
from extraction.text.roles import ROLE
from extraction.tiers.rules.matches import Match, beside, phrase_after, through
from extraction.tiers.rules.participants import Participant, is_protein, participants
from extraction.tiers.rules.relation_words import (
    CREATING_BOND,
    SUBSTRATE,
    RelationWord,
    is_physical,
    word_named,
)

ROLES = re.compile(f"((co|counter)-?(?=receptor))?({ROLE})s?")
_BINDING = ("binding", "interacting", "interaction")
_BINDERS = ("protein", "proteins", "partner", "partners", "molecule")
_SITES = re.compile("(domain|site|region|motif|determinant|epitope|surface|pocket)s?")
_PLACES = ("prep_of", "prep_on", "prep_in", "prep_within")


def role_for(graph: Graph, trigger: int) -> Iterator[Match]:
    """R6: "A is a receptor for B", "A, a substrate of B", "the B-binding protein A"."""
    if ROLES.fullmatch(graph.words[trigger]):
        owners = participants(graph, graph.below(trigger, "prep_for", "prep_of"))
        # "A receptor" and "A ligand" are names, which only R7 opens.
        if graph.words[trigger].startswith("substrate") and is_protein(graph, trigger - 1):
            owners.append(beside(trigger, trigger - 1))
    elif (
        graph.words[trigger] in _BINDERS and (binder := _bound_protein(graph, trigger)) is not None
    ):
        owners = [beside(trigger, binder)]
    elif graph.words[trigger] in _BINDERS and graph.words[trigger - 1] in _BINDING:
        owners = participants(graph, graph.below(trigger, "prep_for", "prep_of"))
    else:
        return
    for owner, holder in product(owners, _role_holders(graph, trigger)):
        yield Match(owner, holder, _role_word(graph.words[trigger]))


def role_then_name(graph: Graph, trigger: int) -> Iterator[Match]:
    """R7: "A receptor (B)"."""
    if ROLES.fullmatch(graph.words[trigger]) and is_protein(graph, trigger - 1):
        brackets = graph.words[trigger + 1 : trigger + 4 : 2]
        is_named = brackets == ["(", ")"] and is_protein(graph, trigger + 2)
        if is_named and not follows_relation_word(graph.words, trigger):
            name = Participant(trigger + 2, (Arc(trigger, trigger + 2, "appos"),))
            yield Match(beside(trigger, trigger - 1), name, _role_word(graph.words[trigger]))


def binding_site(graph: Graph, trigger: int) -> Iterator[Match]:
    """R8: "the A-binding domain of B"."""
    if _SITES.fullmatch(graph.words[trigger]):
        if (binder := _bound_protein(graph, trigger)) is not None:
            places = graph.below(trigger, *_PLACES) or phrase_after(
                graph, trigger, trigger, _PLACES
            )
            for owner in participants(graph, places):
                yield Match(beside(trigger, binder), owner, _role_word("ligand"))


def follows_relation_word(words: list[str], index: int) -> bool:
    """In "X binds the A receptor (B)" the news is about X; A is only part of a name."""
    found = (word_named(word) for word in words[:index])
    return any(word and is_physical(word.type) for word in found)


def _bound_protein(graph: Graph, noun: int) -> int | None:
    """The A of "A-binding site" and "A interacting protein"."""
    if noun < 2 or graph.words[noun - 1] not in _BINDING:
        return None
    protein = noun - 2 - (graph.words[noun - 2] == "-")
    return protein if is_protein(graph, protein) else None


def _role_holders(graph: Graph, role: int) -> Iterator[Participant]:
    if graph.below(role, "cop"):
        yield from participants(graph, graph.below(role, "nsubj"))
    if graph.words[role] in _BINDERS or "(" not in graph.words[role + 1 : role + 2]:  # else R7
        yield from participants(graph, graph.below(role, "appos"))
    for arc in graph.above(role, "appos", "nn"):
        if is_protein(graph, arc.head) and (arc.label == "appos" or arc.head == role + 1):
            yield Participant(arc.head, (arc,))
    for arc in graph.above(role, "prep_as"):  # "A acts as", "we identified A as"
        subjects = graph.below(arc.head, "dobj") or graph.below(arc.head, *SUBJECTS)
        yield from (through(arc, holder) for holder in participants(graph, subjects))


def _role_word(role: str) -> RelationWord:
    if role.startswith("substrate"):
        return SUBSTRATE
    return RelationWord("bind", CREATING_BOND, "binding", (), is_reciprocal=False)
