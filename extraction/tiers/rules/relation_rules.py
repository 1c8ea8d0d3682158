"""R1 to R5: the rules around a relation word."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from extraction.syntax.graph import RELATIVE_PRONOUNS, SUBJECTS, Arc, Graph
from extraction.tiers.rules.matches import Match, beside, phrase_after, through
from extraction.tiers.rules.participants import is_protein, participants
from extraction.tiers.rules.relation_words import RelationWord, is_physical, noun_named, verb_named

_ASSEMBLIES = re.compile("complex(es)?|(hetero)?dimers?")
_JOINERS = ("-", "/", ":", ".", "·")
_EACH_OTHER = ("other", "another")
_INTRANSITIVE = ("interact", "associate", "interfere", "participate", "respond", "complex")


def subject_verb_object(graph: Graph, trigger: int) -> Iterator[Match]:
    """R1: "A binds B", "A interacts with B", "B is cleaved by A", "A forms a complex with B"."""
    word = verb_named(graph.words[trigger])
    # "Form" needs its "complex", and what a gene encodes is the same protein by another name.
    if word and word.verb not in ("form", "encode"):
        active, passive = graph.below(trigger, "nsubj"), graph.below(trigger, "nsubjpass")
        if graph.words[trigger].endswith("ed") and not graph.below(trigger, "dobj"):
            active, passive = [], active + passive  # a participle, whatever its tag
        if not is_physical(word.type) and _follows_of_phrase(graph, trigger):
            passive = []
        partners = _partners(graph, trigger, word)
        objects = [] if word.verb in _INTRANSITIVE else graph.below(trigger, "dobj")
        # In "A links B to C" and "A recruits B to C", the object and the partner are the pair.
        if objects and partners and word.verb != "bind":
            yield from _pairs(graph, objects, partners, word)
        else:
            yield from _pairs(graph, active, objects, word)
            yield from _pairs(
                graph, passive if word.verb == "link" else active + passive, partners, word
            )
        if not word.is_reciprocal or word.verb == "bind":
            yield from _pairs(graph, graph.below(trigger, "prep_by"), passive, word)
    if word := noun_named(graph.words[trigger]):
        for link, verb in _light_verbs(graph, trigger):
            partners = graph.below(trigger, "prep_with") or graph.below(verb, "prep_with")
            for match in _pairs(graph, graph.below(verb, *SUBJECTS), partners, word):
                yield match._replace(agent=through(link, match.agent))


def noun_of_one_to_other(graph: Graph, trigger: int) -> Iterator[Match]:
    """R2: "binding of A to B", "cleavage of B by A", "A binding to B"."""
    word = noun_named(graph.words[trigger])
    if not word or word.verb == "form":
        return
    owners = graph.below(trigger, "prep_of")
    modifiers = [arc for arc in graph.below(trigger, "nn", "poss") if is_physical(word.type)]
    partners = _partners(graph, trigger, word)
    if owners and word.is_reciprocal and not partners:
        partners = phrase_after(graph, trigger, owners[-1].dependent, word.partner_labels)
    yield from _pairs(graph, owners or modifiers, partners, word)
    if not word.is_reciprocal or word.verb == "bind":
        yield from _pairs(graph, graph.below(trigger, "prep_by"), owners or modifiers, word)
    if word.is_directed:
        yield from _pairs(graph, modifiers, owners, word)


def noun_between_both(graph: Graph, trigger: int) -> Iterator[Match]:
    """R3: "interaction between A and B", "a complex of A and B"."""
    word = noun_named(graph.words[trigger])
    if not word or word.is_directed or word.verb in ("form", "link"):
        return
    between = graph.below(trigger, "prep_between") or _between_on_verb(graph, trigger)
    if between:  # "between A and B or C" pairs the first with the rest
        yield from _pairs(graph, between[:1], between[1:], word)
    elif word.is_reciprocal and word.verb != "bind" and not _has_partner(graph, trigger):
        for match in _conjoined(graph, graph.below(trigger, "prep_of"), word):
            # Parsers often hang the "with C" of "association of A and B with C" on B.
            if graph.words[match.patient.word + 1 :][:1] not in (["with"], ["to"]):
                yield match


def conjoined_subjects(graph: Graph, trigger: int) -> Iterator[Match]:
    """R4: "A and B interact", "A and B form a complex"."""
    word = verb_named(graph.words[trigger])
    if word and word.is_reciprocal and graph.is_verb(trigger):
        objects = graph.words_below(trigger, "dobj", "prep_with", "prep_to", "prep_from", "prep_by")
        if objects <= set(_EACH_OTHER) and (objects or not _may_lack_its_object(graph, trigger)):
            yield from _conjoined(graph, graph.below(trigger, *SUBJECTS), word)
    elif word := noun_named(graph.words[trigger]):
        for link, verb in _light_verbs(graph, trigger):
            if not _has_partner(graph, trigger) and not _has_partner(graph, verb):
                for match in _conjoined(graph, graph.below(verb, *SUBJECTS), word):
                    yield match._replace(agent=through(link, match.agent))


def joined_names(graph: Graph, trigger: int) -> Iterator[Match]:
    """R5: "the A/B heterodimer", "A-B interaction"."""
    word = noun_named(graph.words[trigger])
    if not word or not word.is_reciprocal or _has_partner(graph, trigger, word):
        return
    second = trigger - 1 - (graph.words[trigger - 1 : trigger] == ["protein"])
    first = second - 2
    if is_protein(graph, first) and is_protein(graph, second):
        in_longer_chain = first > 0 and graph.words[first - 1] in _JOINERS
        # "A/B binding" mostly says that A or B binds something else.
        joiners = ("-",) if word.verb == "bind" else _JOINERS
        if graph.words[first + 1] in joiners and not in_longer_chain:
            yield Match(beside(trigger, first), beside(trigger, second), word)


def _pairs(
    graph: Graph, agents: Iterable[Arc], patients: Iterable[Arc], word: RelationWord
) -> Iterator[Match]:
    first = participants(graph, agents, parts=is_physical(word.type))
    second = participants(graph, patients, parts=is_physical(word.type))
    if "respectively" not in graph.words:
        yield from (Match(*pair, word) for pair in product(first, second))
    elif len(first) == len(second):
        yield from (Match(*pair, word) for pair in zip(sorted(first), sorted(second), strict=True))


def _conjoined(graph: Graph, arcs: list[Arc], word: RelationWord) -> Iterator[Match]:
    """Exactly "A and B": a longer list does not say which members touch."""
    nouns = [arc for arc in arcs if graph.words[arc.dependent] not in RELATIVE_PRONOUNS]
    if len(nouns) != 2:
        return
    first, second = nouns
    is_and = "and" in graph.words[first.dependent : second.dependent]
    if is_and and "both" not in graph.words_below(first.dependent, "preconj", "det"):
        yield from _pairs(graph, [first], [second], word)


def _partners(graph: Graph, trigger: int, word: RelationWord) -> list[Arc]:
    return graph.below(trigger, *word.partner_labels) if word.partner_labels else []


def _has_partner(graph: Graph, index: int, word: RelationWord | None = None) -> bool:
    """Whether the pair binds a third party, as in "the association of A and B with lipids"."""
    if word and word.verb in ("complex", "dimerize", "heterodimerize"):
        return False
    return bool(graph.words_below(index, "prep_with", "prep_to") - set(_EACH_OTHER))


def _follows_of_phrase(graph: Graph, verb: int) -> bool:
    """In "release of B induced by A", what is induced is the release."""
    return any(graph.above(arc.head, "prep_of") for arc in graph.above(verb, "acl"))


def _may_lack_its_object(graph: Graph, verb: int) -> bool:
    """ "Sites that A and B bind", "A and B bind to and cut DNA", "A and B bound weakly"."""
    is_bind = graph.words[verb].startswith(("bind", "bound"))
    return is_bind or bool(graph.above(verb, "relcl", "acl") or graph.below(verb, "prep"))


def _light_verbs(graph: Graph, noun: int) -> Iterator[tuple[Arc, int]]:
    """The verb of "forms a complex", "exists in a complex" or "acts through interaction"."""
    if graph.below(noun, "prep_of", "prep_between"):
        return
    for arc in graph.above(noun):
        if _ASSEMBLIES.fullmatch(graph.words[noun]):
            forms = arc.label == "dobj" and graph.words[arc.head].startswith("form")
            if forms or (arc.label == "prep_in" and not graph.words[noun].endswith("s")):
                yield arc, arc.head
        elif arc.label in ("prep_by", "prep_via", "prep_through"):
            if graph.below(noun, "prep_with") and not graph.below(arc.head, "nsubjpass"):
                yield arc, arc.head


def _between_on_verb(graph: Graph, noun: int) -> list[Arc]:
    """ "An interaction was seen between A and B"."""
    verbs = [arc.head for arc in graph.above(noun, *SUBJECTS)]
    return [arc for verb in verbs for arc in graph.below(verb, "prep_between")]
