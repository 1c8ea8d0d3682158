"""The eight rules in order. Each takes a graph and a word, and yields the pairs that it links."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from extraction.syntax.graph import Graph
from extraction.tiers.rules.matches import Match
from extraction.tiers.rules.relation_rules import (
    conjoined_subjects,
    joined_names,
    noun_between_both,
    noun_of_one_to_other,
    subject_verb_object,
)
from extraction.tiers.rules.relation_words import word_named
from extraction.tiers.rules.role_rules import ROLES, binding_site, role_for, role_then_name
from extraction.tiers.rules.self_rules import noun_with_itself, subject_with_itself


class Rule(NamedTuple):
    name: str
    description: str
    matches: Callable[[Graph, int], Iterator[Match]]
    with_itself: Callable[[Graph, int], Iterator[Match]] = lambda graph, trigger: iter(())


RULES = (
    Rule("R1", "Subject and object of a relation verb", subject_verb_object, subject_with_itself),
    Rule(
        "R2", "Relation noun, of one protein with the other", noun_of_one_to_other, noun_with_itself
    ),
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
    return bool(word_named(word) or ROLES.fullmatch(word.lower()))
