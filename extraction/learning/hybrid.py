"""An approximation of Lee et al.'s hybrid baseline: five templates, and an RBF SVM for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from extraction.learning.learned_tier import Classifier
from extraction.learning.paths import path_between, shortest_path, words_on
from extraction.rules.relation_words import noun_named, verb_named
from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers import Pair

_Features = dict[str, str | float]
# The templates only propose, so they take more words than the rules can afford.
_MORE_WORDS = re.compile(
    r"(co-?)?(receptors?|ligands?|substrates?|activators?)|inhibitors?|regulators?|affinit(y|ies)"
)


class Hybrid(Classifier):
    def __init__(self) -> None:
        self._models: dict[int, Any] = {}

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        for template, members in _by_template(pairs).items():
            own_labels = [labels[index] for index in members]
            if len(set(own_labels)) == 2:
                # C and gamma are those that Lee et al. ran the original with.
                svm = SVC(C=9, gamma=0.0145, class_weight={True: 2, False: 1})
                model = make_pipeline(DictVectorizer(sparse=False), svm)
                self._models[template] = model.fit(list(members.values()), own_labels)

    def scores(self, pairs: Sequence[Pair]) -> Any:
        scores = np.zeros(len(pairs))
        for template, members in _by_template(pairs).items():
            if model := self._models.get(template):
                scores[list(members)] = expit(model.decision_function(list(members.values())))
        return scores


def _by_template(pairs: Sequence[Pair]) -> dict[int, dict[int, _Features]]:
    groups: dict[int, dict[int, _Features]] = defaultdict(dict)
    for index, pair in enumerate(pairs):
        for template, trigger in _templates(pair):
            groups[template][index] = _features(pair, trigger)
            break
    return groups


def _templates(pair: Pair) -> Iterator[tuple[int, int]]:
    """Each template that fits, with its relation word; the most telling first."""
    a, b = pair.places
    if a.clause is not b.clause or a.word == b.word:
        return
    graph, on_path = a.graph, words_on(path_between(pair), a.word)
    triggers = [
        index
        for index, word in enumerate(graph.words)
        if verb_named(word) or noun_named(word) or _MORE_WORDS.fullmatch(word)
    ]
    triggers.sort(key=lambda index: (index not in on_path, abs(2 * index - a.word - b.word)))
    is_joined = graph.words[a.word + 1 : b.word] in (["-"], ["/"])
    for trigger in triggers:
        if a.word < trigger < b.word:
            yield (1 if graph.is_verb(trigger) else 2), trigger
        elif trigger < a.word:
            yield 3, trigger
        else:
            yield (4 if is_joined else 5), trigger


def _features(pair: Pair, trigger: int) -> _Features:
    graph, path = pair.places[0].graph, path_between(pair)
    first, second = (place.word for place in pair.places)
    between = graph.tree[first + 1 : second]
    features: _Features = {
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
