"""Five templates for where a relation word stands around a pair, and features of that word."""

import re

import numpy as np

from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers import Pair
from extraction.tiers.pair_paths import path_between, shortest_path, words_on
from extraction.tiers.rules.relation_words import word_named

Features = dict[str, str | float]
# The templates only propose, so they take more words than the rules can afford.
_MORE_WORDS = re.compile(
    r"(co-?)?(receptors?|ligands?|substrates?|activators?)|inhibitors?|regulators?|affinit(y|ies)"
)


def match_template(pair: Pair) -> tuple[int, Features] | None:
    """The template of the most telling relation word, and its features."""
    a, b = pair.places
    if a.clause is not b.clause or a.word == b.word:
        return None
    graph, on_path = a.graph, words_on(path_between(pair), a.word)
    triggers = [
        index
        for index, word in enumerate(graph.words)
        if word_named(word) or _MORE_WORDS.fullmatch(word)
    ]
    if not triggers:
        return None
    trigger = min(triggers, key=lambda at: (at not in on_path, abs(2 * at - a.word - b.word)))
    if trigger < a.word:
        template = 3
    elif trigger < b.word:
        template = 1 if graph.is_verb(trigger) else 2
    else:
        template = 4 if graph.words[a.word + 1 : b.word] in (["-"], ["/"]) else 5
    return template, _features(pair, trigger)


def _features(pair: Pair, trigger: int) -> Features:
    graph, path = pair.places[0].graph, path_between(pair)
    first, second = (place.word for place in pair.places)
    between = graph.tree[first + 1 : second]
    features: Features = {
        "word": graph.words[trigger][:5],
        "tag": graph.tree[trigger].tag,
        "next": "".join(graph.words[trigger + 1 : trigger + 2]),
        "on path": float(trigger in words_on(path, first)),
        "path length": len(path) / 2,
        "distance": np.log1p(len(between)),
        "proteins between": np.log1p(sum(node.word == PLACEHOLDER for node in between)),
        "negated": float(bool(graph.below(trigger, "neg"))),
    }
    for side, protein in enumerate((first, second)):
        steps = shortest_path(graph, trigger, protein)
        features[f"{side} words"] = np.log1p(abs(protein - trigger))
        features[f"{side} steps"] = len(steps) / 2
        features[f"{side} before"] = "".join(graph.words[max(0, protein - 1) : protein])
        features[f"{side} after"] = "".join(graph.words[protein + 1 : protein + 2])
        features[f"{side} first step"] = steps[0].label if steps else ""
        features |= {f"{side} label {arc.label}": 1.0 for arc in steps}
        features |= {f"{side} tag {graph.tree[word].tag}": 1.0 for word in words_on(steps, trigger)}
    return features
