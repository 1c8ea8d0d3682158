"""Li et al.'s linear SVM on the lexical features."""

from dataclasses import dataclass

import numpy as np

from extraction.text.spans import Span
from extraction.tiers import Pair
from extraction.tiers.fcg.described import Block, Described, Floats, Labelled
from extraction.tiers.fcg.examples import word_spans
from extraction.tiers.fcg.feature_tables import Features, Table, look_up, unit_rows
from extraction.tiers.fcg.ngrams import Keys, Numbers

_SMALLEST_WEIGHT = 0.015
_WORDS_SHOWN = 5


@dataclass
class LexicalModel:
    sets: tuple[str, ...]
    vocabulary: Keys
    weights: Floats
    bias: float

    @classmethod
    def fit(cls, sets: tuple[str, ...], train: Labelled) -> tuple["LexicalModel", Floats]:
        """The model, and the held-out margins of its training pairs."""
        vocabulary, table = _vectors(sets, train.described)

        def margins(seen: Numbers, unseen: Numbers) -> Floats:
            weights, bias = linear_svm(table, train, seen)
            return np.asarray(table[unseen] @ weights + bias)

        weights, bias = linear_svm(table, train, np.arange(table.shape[0]))
        kept = abs(weights) >= _SMALLEST_WEIGHT
        model = cls(sets, vocabulary[kept], weights[kept].astype(np.float16), bias)
        return model, train.held_out(margins)

    def margins(self, described: Described) -> Floats:
        vocabulary, table = _vectors(self.sets, described)
        return np.asarray(table @ self._weights_of(vocabulary) + self.bias)

    def heaviest_words(self, pair: Pair) -> tuple[tuple[Span, float], ...]:
        """Each feature's part of the margin, shared among the words of its n-grams."""
        described, spans = Described([pair]), word_spans(pair)
        grams, features = described.grams, _vectors(self.sets, described)
        parts = features.table.toarray()[0] * self._weights_of(features.vocabulary)
        words: dict[int, set[int]] = {}
        for group in grams.groups(self.sets):
            columns = np.searchsorted(features.vocabulary, grams.keys(group)).tolist()
            for column, *own in zip(columns, *group.grams, strict=True):
                for gram in own:
                    places = range(grams.start[gram], grams.last[gram] + 1)
                    words.setdefault(column, set()).update(spans.keys() & places)
        totals = dict.fromkeys(spans, 0.0)
        for column, members in words.items():
            for place in members:
                totals[place] += float(parts[column]) / len(members)
        heaviest = sorted(totals, key=lambda place: -abs(totals[place]))[:_WORDS_SHOWN]
        return tuple((spans[at], weight) for at in heaviest if (weight := round(totals[at], 3)))

    def _weights_of(self, vocabulary: Keys) -> Floats:
        weights = np.zeros(len(vocabulary))
        known, columns = look_up(self.vocabulary, vocabulary)
        weights[known] = self.weights[columns]
        return weights


def linear_svm(
    table: Table, train: Labelled, rows: Numbers, tolerance: float = 0.05
) -> tuple[Floats, float]:
    """The weights and the bias, for vectors of about unit length."""
    from sklearn.svm import LinearSVC  # scoring needs none of it, and it is slow to load

    if not table.shape[1]:  # a small corpus may have no feature of some kind
        return np.zeros(0), 0.0
    svm = LinearSVC(dual=True, tol=tolerance, random_state=0)
    svm.fit(table[rows], train.labels[rows], train.weights[rows])
    return svm.coef_[0], float(svm.intercept_[0])


def _vectors(sets: tuple[str, ...], described: Described) -> Features:
    """Of unit length, with the words between the proteins counted twice."""

    def compute(whole: Described) -> Features:
        vocabulary, table = whole.features(Block(sets))
        general = tuple(name for name in sets if name.startswith("GA"))
        between = whole.features(Block(general, "Inner_Area")).over(vocabulary)
        return Features(vocabulary, unit_rows(table + between))

    return described.derived(("lexical", sets), compute)
