"""The genes that a group of names could mean, each with the signs for and against it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Lexicon, Sense, Source
from extraction.proteins.scoring import Scorer, Signs
from extraction.proteins.variants import Variant, variants
from extraction.text.tokens import distinct_words

_LONG_WORD = re.compile(r"[a-z]{4,}")
_VAGUE_STEMS = frozenset(
    "prote facto famil membe domai conta assoc bindi like type subun relat with cell recep".split()
)
_WEIGHT = re.compile(r"g?p+\d+")
_WHOLE_NAME = (Variant.AS_WRITTEN, Variant.BARE, Variant.REORDERED)
_SOURCES = [(source.value, f"from {source.name}".lower()) for source in Source]


class Synonyms(NamedTuple):
    """The names that one abstract uses for one thing."""

    names: list[str]
    definition: str = ""  # the long form, whether or not it was tagged
    family_share: float = 0.0  # of its mentions, those that the tagger took for a family
    modifier_share: float = 0.0  # those that only qualify another name: "IL-3 (…) receptor"
    mentions: int = 1


class Match(NamedTuple):
    name: str
    variant: Variant
    key: str
    senses: tuple[Sense, ...]


def topic_words(words: Set[str]) -> set[str]:
    """Cut short, so that "autophagy" meets "autophagic"."""
    return {word[:5].lower() for word in words}


def matches(name: str, lexicon: Lexicon) -> list[Match]:
    found: list[Match] = []
    for variant, key in variants(name):
        if found and not (variant is found[0].variant is Variant.PART):
            break
        if senses := lexicon.senses(key):
            found.append(Match(name, variant, key, senses))
    return found


def candidates(
    groups: Sequence[Synonyms], words: Set[str], lexicon: Lexicon
) -> list[dict[Protein, Signs]]:
    """For each group of an abstract, whose words are `words`."""
    found = [
        [one for name in {*group.names, group.definition} for one in matches(name, lexicon)]
        for group in groups
    ]
    groups_naming = Counter(
        key for own in found for key in {s.protein.key for match in own for s in match.senses}
    )
    context = topic_words(words)
    return [
        _candidates(group, own, groups_naming, context, lexicon)
        for group, own in zip(groups, found, strict=True)
    ]


def choose(options: dict[Protein, Signs], scorer: Scorer) -> Protein | None:
    """The best gene, unless FamPlex's curators know better and the abstract does not object."""
    scores = {protein: scorer.score(signs) for protein, signs in options.items()}
    ranked = sorted(options, key=lambda protein: (-scores[protein], protein.key))
    gene = next((one for one in ranked if not one.is_family and scores[one] > 0), None)
    curated = next((one for one in ranked if _is_curated(one, options[one])), None)
    if not gene or not curated:
        return gene or curated
    own, rival = options[gene], options[curated]
    if own["several names"] > rival["several names"] or rival["share of names"] < 1:
        return gene
    if curated.is_family:
        return gene if own["as the symbol"] else curated
    # "PDK1" is one gene's symbol and usually means another.
    return gene if own["named elsewhere"] or own["topic"] > rival["topic"] else curated


def _is_curated(protein: Protein, signs: Signs) -> bool:
    if signs.keys().isdisjoint(_WHOLE_NAME):
        return False
    if protein.is_family:
        return "from famplex" in signs or not signs["short"] or signs["tagged as family"] > 0
    is_named = "from name" in signs and "as written" in signs and signs["only sense"] > 0
    doubts = ("molecular weight", "two letters", "definition differs", "topic behind", "modifier")
    return ("from famplex" in signs or is_named) and all(signs[doubt] < 1 for doubt in doubts)


def _candidates(
    group: Synonyms, found: list[Match], naming: Counter[str], context: set[str], lexicon: Lexicon
) -> dict[Protein, Signs]:
    signs: dict[Protein, Signs] = {}
    keys: dict[Protein, set[str]] = {}
    for match in found:
        for sense in match.senses:
            own = signs.setdefault(sense.protein, {})
            for sign, value in _name_signs(match, sense, lexicon):
                own[sign] = max(own.get(sign, 0), value)
            keys.setdefault(sense.protein, set()).add(match.key)
    all_keys, definition = {match.key for match in found}, _stems(group.definition)
    most_fame = max(map(lexicon.fame, signs), default=0)
    own_words = topic_words(distinct_words(" ".join(group.names)))
    topical = {
        protein: sum(word in context and word not in own_words for word in lexicon.topic(protein))
        for protein in signs
    }
    for protein, own in signs.items():
        stems = _stems(protein.name)
        is_defined = any(m.name == group.definition and m.key in keys[protein] for m in found)
        if protein.is_family:  # which has no name to compare
            is_defined |= len(group.names) > 1 and len(all_keys) == 1
        own |= {
            "several names": len(keys[protein]) > 1,
            "share of names": len(keys[protein]) / len(all_keys),
            "named elsewhere": naming[protein.key] > 1,
            "fame": log1p(lexicon.fame(protein)) / 3,
            "fame behind": (log1p(most_fame) - log1p(lexicon.fame(protein))) / 3,
            "topic": log1p(topical[protein]),
            "topic behind": log1p(max(topical.values())) - log1p(topical[protein]),
            "name in abstract": len(stems & context) / len(stems) if stems else 0.3,
            "definition differs": bool(definition) and not (definition & stems or is_defined),
            "tagged as family": group.family_share,
            "modifier": group.modifier_share,
            "mentions": log1p(group.mentions - 1),
        }
    return {protein: own for protein, own in signs.items() if _is_possible(protein, own)}


def _is_possible(protein: Protein, signs: Signs) -> bool:
    """Three letters can stand for anything, so the words behind them have to fit."""
    if signs["two letters"] and not signs["several names"]:
        is_usual = "from famplex" in signs or signs["as the symbol"] or signs["named elsewhere"]
        return bool(is_usual) and not signs["definition differs"]
    return not (signs["definition differs"] and signs["acronym"])


def _name_signs(match: Match, sense: Sense, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    yield match.variant.value, 1
    yield from ((sign, 1) for bit, sign in _SOURCES if sense.sources & bit)
    yield "short", len(match.key) < 4 or (len(match.key) == 4 and match.key.isalpha()) / 2
    yield "acronym", len(match.key) < 4 and match.key.isalpha()
    yield "first of a series", bool(lexicon.senses(f"{match.key}2")) and not match.key[-1].isdigit()
    yield "plural", match.name.endswith("s") and match.name[:-1].isupper()
    yield "two letters", len(match.key) < 3
    yield "molecular weight", bool(_WEIGHT.fullmatch(match.key))
    yield "spelt as the symbol", match.name == sense.protein.symbol
    yield "only sense", len(match.senses) == 1
    yield "rivals", log1p(len(match.senses) - 1)
    yield "usage", log1p(sense.usage) / 3
    yield "share of usage", (sense.usage + 0.5) / sum(one.usage + 0.5 for one in match.senses)
    is_taken = any(one.sources & Source.SYMBOL for one in match.senses if one is not sense)
    yield "another's symbol", is_taken
    yield "as the symbol", name_key(sense.protein.symbol) == match.key


@lru_cache(maxsize=50_000)
def _stems(name: str) -> frozenset[str]:
    return frozenset(word[:5] for word in _LONG_WORD.findall(name.lower())) - _VAGUE_STEMS
