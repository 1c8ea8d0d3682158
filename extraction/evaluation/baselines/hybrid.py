"""An approximation of Lee et al.'s hybrid baseline: five templates, and an RBF SVM for each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from extraction.evaluation.baselines.templates import Features, match_template
from extraction.tiers import Pair
from extraction.tiers.paths.tier import Classifier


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


def _by_template(pairs: Sequence[Pair]) -> dict[int, dict[int, Features]]:
    groups: dict[int, dict[int, Features]] = defaultdict(dict)
    for index, pair in enumerate(pairs):
        if match := match_template(pair):
            template, groups[template][index] = match
    return groups
