"""Applies the rules, in order, to pairs of mentions that stand close together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from extraction.syntax.clauses import Clause, split_clauses
from extraction.syntax.parser import Parser
from extraction.text.roles import ROLE_BEFORE_BRACKET
from extraction.text.spans import Span
from extraction.tiers import Finding, Judgement, Pair
from extraction.tiers.rules.claims import claim_of
from extraction.tiers.rules.matches import Match
from extraction.tiers.rules.nearness import are_near, has_trigger_near
from extraction.tiers.rules.patterns import RULES, Rule, could_trigger
from extraction.tiers.rules.role_rules import follows_relation_word
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.self_rules import could_be_reflexive
from extraction.tiers.rules.senses import is_other_sense

_REFLEXIVE_REACH = 12  # words


class RuleTier:
    def __init__(self, parser: Parser, scores: RuleScores) -> None:
        self._parser = parser
        self._scores = scores

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        clauses = [_clause_to_parse(pair) for pair in pairs]
        distinct = list(dict.fromkeys(filter(None, clauses)))
        self._parser.add_graphs(distinct)
        found: dict[tuple[Clause | None, frozenset[int]], Finding] = {}
        for clause in distinct:
            for mentions, finding in _findings(clause):
                found.setdefault((clause, mentions), finding)
        return [
            Judgement(self._scores.of(own, pair.is_of_one_protein), own) if own else Judgement()
            for clause, pair in zip(clauses, pairs, strict=True)
            for own in [found.get((clause, frozenset((pair.a, pair.b))))]
        ]


def _clause_to_parse(pair: Pair) -> Clause | None:
    (clause, a), (other, b) = pair.places
    if clause is not other:
        return None
    if pair.a == pair.b:
        around = clause.words[max(0, a - _REFLEXIVE_REACH) : a + _REFLEXIVE_REACH + 1]
        return clause if any(could_be_reflexive(word.text) for word in around) else None
    if a == b:
        return _inner_name_clause(pair)
    return clause if are_near(clause, a, b) and has_trigger_near(clause, a, b) else None


def _inner_name_clause(pair: Pair) -> Clause | None:
    """Opens up "erythropoietin receptor (EPOR)" for R7; to other rules it is one word."""
    text, mentions = pair.passage.text, {n: pair.passage.mentions[n] for n in (pair.a, pair.b)}
    inner, name = sorted(mentions.values())
    clause, index = pair.places[0]
    role = ROLE_BEFORE_BRACKET.match(text, inner.end)
    if not role or role.end() + 2 != name.start:
        return None
    if follows_relation_word([word.text for word in clause.words], index):
        return None
    return split_clauses(text, Span(inner.start, name.end + 1), mentions)[0]


def _findings(clause: Clause) -> Iterator[tuple[frozenset[int], Finding]]:
    graph = clause.graph
    assert graph is not None
    triggers = [index for index, word in enumerate(graph.words) if could_trigger(word)]
    # R6 and R8 hang on the noun after such a word: "binding protein", "binding site".
    triggers = sorted({*triggers, *(index + 1 for index in triggers)} - {len(graph.words)})
    for rule, trigger in product(RULES, triggers):
        for match in rule.matches(graph, trigger):
            if are_near(clause, match.agent.word, match.patient.word):
                yield from _pairs_of(match, rule, clause, trigger)
    # "Self" only marks the word after its hyphen.
    reflexive = [
        index + 2 * (word == "self")
        for index, word in enumerate(graph.words)
        if could_be_reflexive(word)
    ]
    for rule, trigger in product(RULES, reflexive):
        for match in rule.with_itself(graph, trigger) if trigger < len(graph.words) else ():
            yield from _pairs_of(match, rule, clause, trigger)


def _pairs_of(
    match: Match, rule: Rule, clause: Clause, trigger: int
) -> Iterator[tuple[frozenset[int], Finding]]:
    (agent, patient, word), graph = match, clause.graph
    assert graph is not None
    if is_other_sense(graph, trigger, word, agent.word, patient.word):
        return
    arcs = tuple(dict.fromkeys((*agent.arcs, *patient.arcs)))
    finding = Finding(
        tier="rules",
        clause=clause,
        arcs=arcs,
        claim=claim_of(graph, trigger, arcs),
        rule=rule.name,
        trigger=clause.words[trigger].span,
        word_class=word.word_class,
        type=word.type,
    )
    for a, b in product(*(clause.words[one.word].taking_part for one in (agent, patient))):
        if (a == b) == (agent.word == patient.word):
            yield frozenset((a, b)), replace(finding, agent=a if word.is_directed else None)
