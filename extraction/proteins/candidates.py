"""The genes that a group of names could mean, each with the features for and against it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from extraction.proteins.genes import Source
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Lexicon, Sense
from extraction.proteins.lookup import orthologues
from extraction.proteins.matches import Match, all_matches, matches, split_prefix
from extraction.proteins.name_cues import is_spelt_so, style
from extraction.proteins.organisms import HUMAN, MOUSE, Organism
from extraction.proteins.ranking import Features, Ranker
from extraction.proteins.synonyms import Synonyms
from extraction.proteins.topics import name_stems, topic_words
from extraction.proteins.variants import WHOLE_NAME
from extraction.text.tokens import distinct_words

NO_GENE: Features = {"no gene": 1}
_SURE = 0.6  # a wrong identifier costs more than none
_POSSIBLE = 0.1
_LONG = 18  # letters and digits
_WEIGHT = re.compile(r"g?p+\d+")
_DOUBTS = ("molecular weight", "two letters", "definition differs", "topic behind", "modifier")
_SUPPORT = (
    "as the symbol",
    "from famplex",
    "from go",
    "defined",
    "definition fits",
    "named elsewhere",
)
_COMPARED = (
    "fame",
    "topic",
    "definition fits",
    "name in paper",
    "spelt so",
    "named elsewhere",
    "from famplex",
)
_SOURCES = [(source.value, f"from {source.name}".lower()) for source in Source]


class _Meaning(NamedTuple):
    protein: Protein  # the human one, where the organism's own is not known
    key: str  # of the name
    features: Features


class Candidates:
    def __init__(self, groups: Sequence[Synonyms], words: Set[str], lexicon: Lexicon) -> None:
        self._lexicon, self._groups, self._context = lexicon, groups, topic_words(words)
        self._naming: dict[Organism, Counter[str]] = {}

    def of(self, group: Synonyms, organism: Organism) -> dict[Protein, Features]:
        options: dict[Protein, Features] = {}
        keys: dict[Protein, set[str]] = {}
        for protein, key, features in self._meanings(group, organism):
            if own := options.get(protein):
                own.update({name: v for name, v in features.items() if v > own.get(name, -1)})
            else:
                options[protein] = dict(features)
            keys.setdefault(protein, set()).add(key)
        # GO calls many a complex after one of its members, which misleads the tagger too.
        is_numbered = group.names[0][-1].isdigit()
        is_several = group.family_share * (not is_numbered) + group.complex_share > 0.5
        if not is_several and not all(one.is_family for one in options):
            options = {one: own for one, own in options.items() if not one.key.startswith("GO:")}
        if not options:
            return options
        lexicon, all_keys = self._lexicon, {key for one in options for key in keys[one]}
        profiles = {one: lexicon.profile(one.orthologue or one.key) for one in options}
        context = self._context - topic_words(distinct_words(" ".join(group.names)))
        definition = name_stems(group.definition)
        defined = {one.protein for one in _meanings(group.definition, organism, lexicon)}
        chief = {one.protein for one in _meanings(group.names[0], organism, lexicon)}
        naming = self._groups_naming(organism)
        for protein, own in options.items():
            stems, (fame, topic, all_stems) = name_stems(protein.name), profiles[protein]
            is_defined = protein in defined
            is_defined |= len(keys[protein]) > 1
            if protein.is_family:  # which has no name to compare
                is_defined |= len(group.names) > 1 and len(all_keys) == 1
            all_stems |= stems
            fits = len(definition & all_stems) / len(definition) if definition else 0
            own |= {
                "several names": len(keys[protein]) > 1,
                "share of names": len(keys[protein]) / len(all_keys),
                "named elsewhere": naming[protein.key] > 1,
                "fame": log1p(fame) / 3,
                "unheard of": not fame and organism.is_vertebrate,
                "topic": log1p(len(topic & context)),
                "name in paper": len(stems & self._context) / len(stems) if stems else 0.3,
                "words in paper": log1p(len(all_stems & context)),
                "defined": is_defined,
                "by chief name": protein in chief,
                "definition fits": fits,
                "definition differs": bool(definition and all_stems) and not (fits or is_defined),
                "tagged as family": group.family_share,
                "modifier": group.modifier_share,
                "called complex": group.complex_share,
                "mentions": log1p(min(len(group.members), 12) - 1),
                "family rival": any(one.is_family for one in options),
                "no vertebrate": not organism.is_vertebrate,
            }
        for name in _COMPARED if len(options) > 1 else ():
            best = max(own.get(name, 0) for own in options.values())
            for own in options.values():
                own[f"{name} behind"] = best - own.get(name, 0)
        return {protein: own for protein, own in options.items() if _is_possible(own)}

    def _meanings(self, group: Synonyms, organism: Organism) -> Iterator[_Meaning]:
        for name in dict.fromkeys([*group.names, group.definition, group.expansion]):
            yield from _meanings(name, organism, self._lexicon)

    def _groups_naming(self, organism: Organism) -> Counter[str]:
        if organism not in self._naming:
            self._naming[organism] = Counter(
                key
                for group in self._groups
                for key in {one.protein.key for one in self._meanings(group, organism)}
            )
        return self._naming[organism]


def choose(options: dict[Protein, Features], ranker: Ranker) -> Protein | None:
    """The best gene, unless the name is a family's and the paper does not object.

    Families are not learned, since most corpora want a gene for every name and call "Akt" AKT1.
    """
    genes = [one for one in options if not one.is_family]
    chances = ranker.chances([*(options[one] for one in genes), NO_GENE]).tolist()[:-1]
    ranked = sorted(zip(chances, genes, strict=True), key=lambda one: -one[0])
    gene = next((one for chance, one in ranked if chance > _SURE), None)
    possible = (one for chance, one in ranked if chance > _POSSIBLE)
    evident = next((one for one in possible if _is_evident(options[one])), None)
    if evident and not (gene and _outweighs(options[gene], options[evident])):
        gene = evident
    families = [one for one in options if one.is_family and _is_family(options[one])]
    family = max(families, key=lambda one: _family_rank(options[one]), default=None)
    if not gene or not family:
        return gene or family
    own, rival = options[gene], options[family]
    is_usual = own["as the symbol"] or "from famplex" in own
    for name in ("share of names", "by chief name" if is_usual else "defined"):
        if own[name] != rival[name]:
            return gene if own[name] > rival[name] else family
    if "from famplex" not in rival and "from family_symbol" not in rival:
        is_complex = rival["called complex"] + rival["tagged as family"] > 0.5
        return family if is_complex and not own["as the symbol"] else gene
    is_own = own["no vertebrate"] and "by orthologue" not in own
    return gene if own["as the symbol"] or is_own else family


def _is_evident(features: Features) -> bool:
    """Reasons that outweigh the model's doubt.

    Several names agree; or a long one is listed for this gene alone; or FamPlex's curators have
    seen what all of PubMed means by it, as "PDK1" is mostly PDPK1.
    """
    if features["several names"] and features["share of names"] == 1:
        return not features["definition differs"]
    is_described = features["long and unique"] and not features["tagged as family"]
    if not ("from famplex" in features or is_described) or features.keys().isdisjoint(WHOLE_NAME):
        return False
    return features["share of names"] == 1 and all(features.get(one, 0) < 1 for one in _DOUBTS)


def _outweighs(own: Features, other: Features) -> bool:
    return any(own[name] > other[name] for name in ("defined", "named elsewhere", "topic"))


def _is_family(features: Features) -> bool:
    if features.keys().isdisjoint(WHOLE_NAME):
        return False
    is_several = features["tagged as family"] + features["called complex"] > 0
    return "from famplex" in features or not features["short"] or is_several


def _family_rank(features: Features) -> tuple[float, ...]:
    return features["share of names"], "from famplex" in features, features["usage"]


def _is_possible(features: Features) -> bool:
    """Three letters, or a weight, can stand for anything, so something else has to fit."""
    if features["acronym"] and features["definition differs"]:
        # Only human genes have enough names to compare a definition with.
        return bool(features["no vertebrate"] and features["as the symbol"])
    is_loose = features["two letters"] or (features["acronym"] and not features["spelt so"])
    is_loose = is_loose or (features["molecular weight"] and features["no vertebrate"])
    return not is_loose or any(features.get(name) for name in _SUPPORT)


@lru_cache(maxsize=5000)
def _meanings(name: str, organism: Organism, lexicon: Lexicon) -> list[_Meaning]:
    """The organism's own genes of this name, families, and the orthologues of others' genes."""
    own = [
        _Meaning(protein, match.key, _name_features(match, sense, lexicon, organism == HUMAN))
        for match in matches(name, organism, lexicon)
        for sense in match.senses
        if (protein := lexicon.protein(sense.key))
    ]
    if organism == HUMAN:
        others = (
            [] if own else [m for m in matches(name, MOUSE, lexicon) if m.variant in WHOLE_NAME]
        )
    else:
        owner, rest = split_prefix(name)
        others = [*matches(rest if owner == organism else name, HUMAN, lexicon)]
    if organism.is_vertebrate and others and others[0].variant in WHOLE_NAME:
        own = [one for one in own if not one.features.keys().isdisjoint(WHOLE_NAME)]
    named = [one.protein for one in own]
    borrowed = [
        _Meaning(one, match.key, _name_features(match, sense, lexicon, True) | {"by orthologue": 1})
        for match in others
        for sense in match.senses
        if (protein := lexicon.protein(sense.key))
        for one in _counterparts(protein, organism, named, lexicon)
    ]
    for meaning in own:
        meaning.features["own name"] = 1
    return own + borrowed


def _counterparts(
    protein: Protein, organism: Organism, named: list[Protein], lexicon: Lexicon
) -> list[Protein]:
    """`named` are the organism's genes that have the name themselves."""
    if protein.is_family:
        return [protein]
    if not organism.is_vertebrate and (named or not organism.swissprot):
        return []
    if both := [one for one in named if one.orthologue == protein.key]:
        return both
    kin = orthologues(lexicon, protein, organism)
    return (
        kin if len(kin) == 1 else [protein] if organism.is_vertebrate and organism != HUMAN else []
    )


def _name_features(match: Match, sense: Sense, lexicon: Lexicon, is_counted: bool) -> Features:
    """Only for human genes does `usage` tell one sense from another."""
    key, senses = match.key, match.senses
    protein, is_whole = lexicon.protein(sense.key), match.variant in WHOLE_NAME
    features: Features = {name: 1 for bit, name in _SOURCES if sense.sources & bit}
    proteins, others = lexicon.definitions(match.name)
    features |= {
        match.variant.value: 1,
        "short": len(key) < 4 or (len(key) == 4 and key.isalpha()) / 2,
        "acronym": len(key) < 4 and key.isalpha(),
        "first of a series": not key[-1].isdigit() and bool(lexicon.senses(f"{key}2")),
        "plural": match.name.endswith("s") and match.name[:-1].isupper(),
        "two letters": len(key) < 3,
        "length": log1p(min(len(key), 30)) - 2,
        style(match.name): 1,
        "long and unique": is_whole and len(key) > _LONG and len(senses) == 1,
        "telling words": min(len(name_stems(match.name)), 4) / 2 * is_whole,
        "exact symbol": protein is not None and match.name == protein.symbol,
        "plain word": match.name.isalpha() and match.name.islower(),
        "digit first": key[0].isdigit(),
        "other organisms": len(all_matches(match.name, lexicon)) / 6,
        "numbered": key[-1].isdigit(),
        "molecular weight": bool(_WEIGHT.fullmatch(key)),
        "spelt so": is_spelt_so(match, sense, lexicon),
        "only sense": len(senses) == 1,
        "rivals": log1p(len(senses) - 1),
        "another's symbol": any(one.sources & Source.SYMBOL for one in senses if one is not sense),
        "as the symbol": protein is not None and name_key(protein.symbol) == key,
        "something else": others / (proteins + others + 1),
        "usage": log1p(sense.usage) / 3 * is_counted,
    }
    if is_counted:
        features |= {
            "share of usage": (sense.usage + 0.5) / sum(one.usage + 0.5 for one in senses),
            "curated": log1p(sense.curated) / 2,
            "rivals curated": log1p(sum(one.curated for one in senses) - sense.curated) / 2,
        }
    return features
