"""What the calibration knows of a pair, besides what the networks read in its sentence."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest
from math import log

from extraction.proteins.identity import name_key
from extraction.tiers import Judgement, Pair, Passage
from extraction.tiers.learned.calibration import Features
from extraction.tiers.learned.model import Opinions
from extraction.tiers.pair_paths import could_interact
from extraction.tiers.rules.relation_words import is_physical

_MOST_SENTENCES = 6  # as in an abstract; a whole article names its proteins far more often
_LEAST = -4.0  # log-odds below which one pair is as poor as another


def features_of(
    pairs: Sequence[Pair], earlier: Sequence[Judgement], opinions: Opinions
) -> dict[int, Features]:
    """Of the open pairs, by their row. `pairs` are all those of some abstracts."""
    relations = list(map(_relation, pairs))
    by_sentence: dict[Hashable, dict[Passage, float]] = defaultdict(dict)
    for pair, relation, odds in zip(pairs, relations, opinions.odds.tolist(), strict=True):
        own = by_sentence[relation]
        own[pair.passage] = max(odds, own.get(pair.passage, _LEAST))
    best = {key: nlargest(2, own, own.__getitem__) for key, own in by_sentence.items()}
    features: dict[int, Features] = {}
    for row, opinion in opinions.opened.items():
        pair, odds, sentences = pairs[row], opinion.odds, by_sentence[relations[row]]
        others = (sentences[one] for one in best[relations[row]] if one is not pair.passage)
        found = earlier[row].finding if earlier[row].is_positive else None
        features[row] = {
            "always": 1,
            "odds": odds,
            "odds above even": max(odds, 0),
            "deep against quick": opinion.deep - opinion.quick,
            # A better sentence elsewhere does not make this one say more than it does.
            "elsewhere": max(min(next(others, _LEAST), odds), _LEAST) - _LEAST,
            "sentences": log(min(len(sentences), _MOST_SENTENCES)),
            "rule": bool(found and is_physical(found.type or "")),
            **_of_names(pair),
        }
    return features


def _relation(pair: Pair) -> Hashable:
    proteins = pair.passage.proteins
    keys = (proteins[end].protein.key for end in pair[1:]) if proteins else _name_keys(pair)
    return pair.passage.document, frozenset(keys)


def _of_names(pair: Pair) -> Features:
    a, b = _name_keys(pair)
    known = [pair.passage.proteins[end] for end in pair[1:] if pair.passage.proteins]
    words = [clause.words[index] for clause, index in pair.places]
    return {
        "same name": a == b,
        "name within name": a != b and (a in b or b in a),
        "aside": not could_interact(pair),
        "inner name": any(
            end not in w.mentions + w.listed for end, w in zip(pair[1:], words, strict=True)
        ),
        "several": any(one.is_several for one in known),
        "unidentified": sum(not one.protein.is_identified for one in known),
        "plain words": sum(
            one.name.islower() and not any(map(str.isdigit, one.name)) for one in known
        ),
    }


def _name_keys(pair: Pair) -> Iterable[str]:
    return [name_key(pair.passage.mentions[end].of(pair.passage.text)) for end in pair[1:]]
