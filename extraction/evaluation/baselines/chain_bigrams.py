"""Lee et al.'s second tiers: a scikit-learn model on bigrams of the chains from root to protein."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from extraction.tiers import Pair, Place
from extraction.tiers.pair_paths import words_around
from extraction.tiers.paths.tier import Classifier

_KEPT = 100
_Bigram = tuple[str, str]


@dataclass
class ChainBigrams(Classifier):
    model: Any
    with_lengths: bool = False
    with_distance: bool = False
    _columns: dict[tuple[int, _Bigram], int] = field(default_factory=dict)

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        """Keeps the bigrams that most favour the forward chain, and the backward one."""
        surplus: Counter[_Bigram] = Counter()
        for first, second in (pair.places for pair in pairs):
            surplus.update(_bigrams(first))
            surplus.subtract(_bigrams(second))
        ranked = sorted(surplus, key=lambda bigram: (-surplus[bigram], bigram))
        kept = [(0, bigram) for bigram in ranked[:_KEPT]] + [(1, b) for b in ranked[-_KEPT:]]
        self._columns = {feature: column for column, feature in enumerate(kept)}
        self.model.fit(self._features(pairs), labels)

    def scores(self, pairs: Sequence[Pair]) -> Any:
        features = self._features(pairs)
        if hasattr(self.model, "decision_function"):
            return expit(self.model.decision_function(features))
        return self.model.predict_proba(features)[:, 1]

    def _features(self, pairs: Sequence[Pair]) -> NDArray[np.float64]:
        table = np.zeros((len(pairs), 2 * _KEPT + 3))
        for row, pair in zip(table, pairs, strict=True):
            for side, place in enumerate(pair.places):
                for bigram in _bigrams(place):
                    if (column := self._columns.get((side, bigram))) is not None:
                        row[column] = 1
                if self.with_lengths:
                    row[-3 + side] = np.log(len(place.graph.path_to_root(place.word)))
            if self.with_distance:
                row[-1] = np.log1p(len(words_around(pair)[1]))
        return table


def _bigrams(place: Place) -> list[_Bigram]:
    """Of the labels and words on the way down from the root."""
    graph = place.graph
    chain = [(graph.tree[word].label, graph.words[word]) for word in graph.path_to_root(place.word)]
    return list(pairwise(part for step in reversed(chain) for part in step))
