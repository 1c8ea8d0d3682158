"""What a rule yields, and the ways of reaching a protein that several rules share."""

from typing import NamedTuple

from extraction.syntax.graph import Arc, Graph
from extraction.tiers.rules.participants import Participant
from extraction.tiers.rules.relation_words import RelationWord, verb_named


class Match(NamedTuple):
    """Where `word` is directed, `agent` acts on `patient`."""

    agent: Participant
    patient: Participant
    word: RelationWord


def beside(trigger: int, protein: int) -> Participant:
    """A protein found by its place beside the trigger; parsers often misjudge such compounds."""
    return Participant(protein, (Arc(trigger, protein, "nn"),))


def through(link: Arc, participant: Participant) -> Participant:
    return participant._replace(arcs=(link, *participant.arcs))


def phrase_after(graph: Graph, noun: int, last: int, labels: tuple[str, ...]) -> list[Arc]:
    """The phrase right after word `last`, as arcs from `noun`.

    In "blocks the binding of A to B", parsers often give "to B" to the verb or to A.
    """
    if last + 1 == len(graph.tree) or graph.tree[last + 1].label != "case":
        return []
    _, _, head, label = graph.tree[graph.tree[last + 1].head]
    rival = verb_named(graph.words[head])  # "couples the binding of A to B"
    if label not in labels or (rival and head != noun and label in rival.partner_labels):
        return []
    return [arc._replace(head=noun) for arc in graph.below(head, label) if arc.dependent > last]
