"""R1 to R8. Each takes a graph and one of its words, and yields the pairs that this word links."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from extraction.rules.participants import Participant, is_protein, participants
from extraction.rules.relation_words import RelationWord, is_physical, noun_named, verb_named
from extraction.syntax.graph import SUBJECTS, Arc, Graph

_ROLES = re.compile("(co-?|counter-?)?receptors?|ligands?|substrates?")
_BINDING = ("binding", "interacting", "interaction")
_BINDERS = ("protein", "proteins", "partner", "partners", "molecule")
_SITES = re.compile("(domain|site|region|motif|determinant|epitope|surface|pocket)s?")
_ASSEMBLIES = re.compile("complex(es)?|(hetero)?dimers?")
_JOINERS = ("-", "/", ":", ".", "·")
_PLACES = ("prep_of", "prep_on", "prep_in", "prep_within")
_EACH_OTHER = ("other", "another")


class Match(NamedTuple):
    """Where `word` is directed, `agent` acts on `patient`."""

    agent: Participant
    patient: Participant
    word: RelationWord


def subject_verb_object(graph: Graph, trigger: int) -> Iterator[Match]:
    """R1: "A binds B", "A interacts with B", "B is cleaved by A", "A forms a complex with B"."""
    word = verb_named(graph.words[trigger])
    if word and word.verb != "form":
        active, passive = graph.below(trigger, "nsubj"), graph.below(trigger, "nsubjpass")
        if graph.words[trigger].endswith("ed") and not graph.below(trigger, "dobj"):
            active, passive = [], active + passive  # a participle, whatever its tag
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
                yield match._replace(agent=_through(link, match.agent))


_INTRANSITIVE = ("interact", "associate", "interfere", "participate", "respond", "complex")


def noun_of_one_to_other(graph: Graph, trigger: int) -> Iterator[Match]:
    """R2: "binding of A to B", "cleavage of B by A", "A binding to B"."""
    word = noun_named(graph.words[trigger])
    if not word or word.verb == "form":
        return
    owners = graph.below(trigger, "prep_of")
    modifiers = [arc for arc in graph.below(trigger, "nn", "poss") if is_physical(word.type)]
    partners = _partners(graph, trigger, word)
    if owners and word.is_reciprocal and not partners:
        partners = _phrase_after(graph, trigger, owners[-1].dependent, word.partner_labels)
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
                    yield match._replace(agent=_through(link, match.agent))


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
            yield Match(_beside(trigger, first), _beside(trigger, second), word)


def role_for(graph: Graph, trigger: int) -> Iterator[Match]:
    """R6: "A is a receptor for B", "A, a substrate of B", "the B-binding protein A"."""
    if _ROLES.fullmatch(graph.words[trigger]):
        owners = participants(graph, graph.below(trigger, "prep_for", "prep_of"))
        # "A receptor" and "A ligand" are names, which only R7 opens.
        if graph.words[trigger].startswith("substrate") and is_protein(graph, trigger - 1):
            owners.append(_beside(trigger, trigger - 1))
    elif (
        graph.words[trigger] in _BINDERS and (binder := _bound_protein(graph, trigger)) is not None
    ):
        owners = [_beside(trigger, binder)]
    elif graph.words[trigger] in _BINDERS and graph.words[trigger - 1] in _BINDING:
        owners = participants(graph, graph.below(trigger, "prep_for", "prep_of"))
    else:
        return
    for owner, holder in product(owners, _role_holders(graph, trigger)):
        yield Match(owner, holder, _role_word(graph.words[trigger]))


def role_then_name(graph: Graph, trigger: int) -> Iterator[Match]:
    """R7: "A receptor (B)"."""
    if _ROLES.fullmatch(graph.words[trigger]) and is_protein(graph, trigger - 1):
        brackets = graph.words[trigger + 1 : trigger + 4 : 2]
        is_named = brackets == ["(", ")"] and is_protein(graph, trigger + 2)
        if is_named and not follows_relation_word(graph.words, trigger):
            name = Participant(trigger + 2, (Arc(trigger, trigger + 2, "appos"),))
            yield Match(_beside(trigger, trigger - 1), name, _role_word(graph.words[trigger]))


def binding_site(graph: Graph, trigger: int) -> Iterator[Match]:
    """R8: "the A-binding domain of B"."""
    if _SITES.fullmatch(graph.words[trigger]):
        if (binder := _bound_protein(graph, trigger)) is not None:
            places = graph.below(trigger, *_PLACES) or _phrase_after(
                graph, trigger, trigger, _PLACES
            )
            for owner in participants(graph, places):
                yield Match(_beside(trigger, binder), owner, _role_word("ligand"))


class Rule(NamedTuple):
    name: str
    description: str
    matches: Callable[[Graph, int], Iterator[Match]]


RULES = (
    Rule("R1", "Subject and object of a relation verb", subject_verb_object),
    Rule("R2", "Relation noun, of one protein with the other", noun_of_one_to_other),
    Rule("R3", "Relation noun, between the two proteins", noun_between_both),
    Rule("R4", "Joint subjects of a relation verb", conjoined_subjects),
    Rule("R5", "Two joined names before a word such as complex", joined_names),
    Rule("R6", "One is a receptor, ligand, substrate or binder of the other", role_for),
    Rule("R7", "A receptor, ligand or substrate, then its own name", role_then_name),
    Rule("R8", "A binding site for one protein on the other", binding_site),
)


@lru_cache(maxsize=50_000)
def could_trigger(word: str) -> bool:
    """Whether a clause with this word is worth parsing."""
    return bool(verb_named(word) or noun_named(word) or _ROLES.fullmatch(word.lower()))


def follows_relation_word(words: list[str], index: int) -> bool:
    """In "X binds the A receptor (B)" the news is about X; A is only part of a name."""
    found = (verb_named(word) or noun_named(word) for word in words[:index])
    return any(word and is_physical(word.type) for word in found)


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
    nouns = [arc for arc in arcs if graph.words[arc.dependent] not in ("that", "which")]
    for first, second in combinations(nouns, 2) if len(nouns) == 2 else ():
        if "and" in graph.words[first.dependent : second.dependent]:
            if "both" not in graph.words_below(first.dependent, "preconj", "det"):
                yield from _pairs(graph, [first], [second], word)


def _partners(graph: Graph, trigger: int, word: RelationWord) -> list[Arc]:
    return graph.below(trigger, *word.partner_labels) if word.partner_labels else []


def _phrase_after(graph: Graph, noun: int, last: int, labels: tuple[str, ...]) -> list[Arc]:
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


def _has_partner(graph: Graph, index: int, word: RelationWord | None = None) -> bool:
    """Whether the pair binds a third party, as in "the association of A and B with lipids"."""
    if word and word.verb in ("complex", "dimerize", "heterodimerize"):
        return False
    return bool(graph.words_below(index, "prep_with", "prep_to") - set(_EACH_OTHER))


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
        yield from (_through(arc, holder) for holder in participants(graph, subjects))


def _role_word(role: str) -> RelationWord:
    if role.startswith("substrate"):
        return RelationWord("substrate", "creating bond", "modification", (), is_reciprocal=False)
    return RelationWord("bind", "creating bond", "binding", (), is_reciprocal=False)


def _beside(trigger: int, protein: int) -> Participant:
    """A protein found by its place beside the trigger; parsers often misjudge such compounds."""
    return Participant(protein, (Arc(trigger, protein, "nn"),))


def _through(link: Arc, participant: Participant) -> Participant:
    return participant._replace(arcs=(link, *participant.arcs))
