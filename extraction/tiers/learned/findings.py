"""What is shown of a pair that the networks believe: path, type, trigger, direction and claim."""

import re

import numpy as np

from extraction.syntax.clauses import Word
from extraction.syntax.graph import Arc, Graph
from extraction.tiers import Claim, Finding, Pair, Place
from extraction.tiers.learned.classes import PHYSICAL
from extraction.tiers.learned.model import Opinion
from extraction.tiers.learned.readings import position
from extraction.tiers.pair_paths import could_interact, path_between, words_on
from extraction.tiers.rules.claims import claim_of
from extraction.tiers.rules.patterns import could_trigger
from extraction.tiers.rules.relation_words import RelationWord, is_physical, word_named
from extraction.tiers.rules.senses import is_nucleic_acid, is_statistical

# What speaks for a word as the trigger, on top of the logarithm of the networks' attention.
_ON_PATH, _OF_THE_TYPE, _ANY_RELATION_WORD, _A_WORD_AWAY = 2.0, 5.0, 1.5, -0.1
_DOMAIN = re.compile(
    r"domains?\b|([-/] \S+ ){0,2}(homology\b|- based\b|- like (domain|motif|repeat|fold))"
)
_TOUCHING, _ASSEMBLY = ("interact", "bind", "bound", "associat"), re.compile("complex|mer(s|ic)?$")
_CONTENT_TAGS = ("NN", "VB", "JJ")


def finding_of(tier: str, pair: Pair, opinion: Opinion) -> Finding | None:
    """None where the grammar shows a gene, a domain's name, statistics or a mere list."""
    # "Long form (SHORT)" is shown once. Only a corpus that gives the names asks about each.
    if pair.passage.proteins and not could_interact(pair):
        return None
    (first, second), path = pair.places, path_between(pair)
    if any(is_nucleic_acid(one.graph, one.word) or _names_a_domain(one) for one in (first, second)):
        return None
    type_ = type_of(opinion)
    index = _trigger(pair, opinion, type_, words_on(path, first.word))
    word = first.clause.words[index]
    if known := _physical_word(word):
        if is_statistical(first.graph, index, known) or _are_only_listed(first.graph, index, path):
            return None
        # The networks have one class for all the rarer reactions.
        type_ = known.type if type_ == "modification" and known.is_directed else type_
    is_a_first = position(pair.passage, pair.a) < position(pair.passage, pair.b)
    acting = pair.a if opinion.first_acts == is_a_first else pair.b
    return Finding(
        tier=tier,
        clause=first.clause,
        arcs=tuple(path),
        claim=claim_of(first.graph, index, path) if not word.mentions else Claim.ASSERTED,
        trigger=word.span,
        word_class=known.word_class if known else None,
        type=type_,
        agent=None if type_ == "binding" else acting,
    )


def _names_a_domain(place: Place) -> bool:
    """ "The H3 domain" and "a Sad1 homology domain" are parts of some other protein."""
    return bool(_DOMAIN.match(" ".join(place.graph.words[place.word + 1 :][:6])))


def _are_only_listed(graph: Graph, trigger: int, path: list[Arc]) -> bool:
    """Proteins "that interact with C" need not touch each other, unless they form a complex."""
    if {arc.label for arc in path} != {"conj"} or not graph.words[trigger].startswith(_TOUCHING):
        return False
    partners = graph.words_below(trigger, "prep_with", "prep_to", "dobj")
    return bool(partners - {"other", "another"}) and not any(map(_ASSEMBLY.search, graph.words))


def type_of(opinion: Opinion) -> str:
    return PHYSICAL[int(np.argmax(opinion.classes[: len(PHYSICAL)]))]


def _trigger(pair: Pair, opinion: Opinion, type_: str, on_path: list[int]) -> int:
    place = pair.places[0]
    start = pair.passage.words[1][place.clause] + 1

    def merit(index: int) -> tuple[bool, float]:
        word, tag = place.clause.words[index], place.graph.tree[index].tag
        known = _physical_word(word)
        is_of_type = bool(
            known and (known.type == type_ or (type_ == "modification" and known.is_directed))
        )
        return not word.mentions and (tag.startswith(_CONTENT_TAGS) or is_of_type), (
            opinion.triggers[start + index] / 2
            + _ON_PATH * (index in on_path)
            + _OF_THE_TYPE * is_of_type
            + _ANY_RELATION_WORD * could_trigger(word.text)
            + _A_WORD_AWAY * min(abs(index - other) for other in on_path)
        )

    return max(range(len(place.clause.words)), key=merit)


def _physical_word(word: Word) -> RelationWord | None:
    known = word_named(word.text.lower())
    return known if known and is_physical(known.type) and known.verb != "form" else None
