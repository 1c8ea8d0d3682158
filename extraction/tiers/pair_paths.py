"""Ways from one protein of a pair to the other: along the sentence, and through its tree."""

from extraction.syntax.graph import Arc, Graph
from extraction.tiers import Claim, Pair
from extraction.tiers.rules.claims import claim_of


def words_around(pair: Pair) -> tuple[list[str], list[str], list[str]]:
    """The preprocessed sentence before, between and after the two proteins, in lower case."""
    words, starts = pair.passage.words
    first, second = sorted([starts[clause] + word for clause, word in pair.places])
    return words[:first], words[first + 1 : second], words[second + 1 : -1]


def path_between(pair: Pair) -> list[Arc]:
    """The shortest path from `a` to `b` in the collapsed graph; empty across clauses."""
    a, b = pair.places
    return shortest_path(a.graph, a.word, b.word) if a.clause is b.clause else []


def could_interact(pair: Pair) -> bool:
    """Both are whole names in one clause, unlike "insulin" in "insulin receptor"."""
    a, b = pair.places
    first, second = (place.clause.words[place.word].taking_part for place in (a, b))
    return a.clause is b.clause and a.word != b.word and pair.a in first and pair.b in second


def candidate_path(pair: Pair) -> list[Arc]:
    return path_between(pair) if could_interact(pair) else []


def claim_along(pair: Pair, path: list[Arc]) -> Claim:
    claims = {claim_of(pair.places[0].graph, head, path) for head in {arc.head for arc in path}}
    return next((one for one in (Claim.NEGATED, Claim.HEDGED) if one in claims), Claim.ASSERTED)


def is_asserted(pair: Pair, path: list[Arc]) -> bool:
    return claim_along(pair, path) is Claim.ASSERTED


def shortest_path(graph: Graph, start: int, end: int) -> list[Arc]:
    paths: dict[int, list[Arc]] = {start: []}
    frontier = [start]
    for word in frontier:
        if word == end:
            break
        for arc in graph.touching(word):
            other = arc.head + arc.dependent - word
            if other not in paths:
                paths[other] = [*paths[word], arc]
                frontier.append(other)
    return paths.get(end, [])


def words_on(path: list[Arc], start: int) -> list[int]:
    words = [start]
    for arc in path:
        words.append(arc.head + arc.dependent - words[-1])
    return words
