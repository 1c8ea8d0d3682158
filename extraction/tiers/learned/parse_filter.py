"""Parsing is half of all the work, and most clauses match no rule. The reader can tell which."""

from collections.abc import Iterable

from extraction.tiers import Pair
from extraction.tiers.learned.word_network import Output, Readings, pretrained_reader

_HOPELESS = -4.0  # log-odds
_ALWAYS_PARSED = 15  # words; so short a clause costs little


def worth_parsing(pairs: Iterable[Pair]) -> list[Pair]:
    kept: list[Pair] = []
    long: list[Pair] = []
    for pair in pairs:
        a, b = pair.places
        (kept if a == b or len(a.clause.words) <= _ALWAYS_PARSED else long).append(pair)
    scores = pretrained_reader().scores(Readings(long), Output.ANY_RULE)
    return kept + [pair for pair, score in zip(long, scores, strict=True) if score > _HOPELESS]
