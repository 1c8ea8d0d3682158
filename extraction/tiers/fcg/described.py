"""Pairs with their features, computed once however many folds and models ask for them."""

import copy
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.tiers import Pair
from extraction.tiers.fcg.feature_tables import Features, boolean_features
from extraction.tiers.fcg.ngrams import Grams, Numbers
from extraction.tiers.fcg.similarity import Targets, own_similarities

Floats = NDArray[np.floating]
_INNER_FOLDS = 4


class Block(NamedTuple):
    """Some feature sets, or their part under one root.

    Beside the lexical sets there are "DS", an example's own DS-EDFs, and "DS-Lex", all that it has.
    """

    sets: tuple[str, ...]
    root: str | None = None


class Described:
    def __init__(self, pairs: Sequence[Pair], at_most: int | None = None) -> None:
        """With `at_most`, features that more examples have are left out."""
        self.grams = Grams(pairs)
        self._at_most = at_most
        self._row_of = {pair: row for row, pair in enumerate(pairs)}
        self._known: dict[Hashable, Features] = {}
        self._whole = self
        self._rows: Numbers | None = None

    def part(self, pairs: Sequence[Pair]) -> "Described":
        part = copy.copy(self._whole)
        part._rows = np.array([self._row_of[pair] for pair in pairs], np.int64)
        return part

    def features(self, block: Block) -> Features:
        return self.derived(block, lambda whole: whole._features(block))

    def derived(self, key: Hashable, compute: Callable[["Described"], Features]) -> Features:
        """`compute` is given all the pairs, and must use no label."""
        if key not in self._known:
            self._known[key] = compute(self._whole)
        vocabulary, table = self._known[key]
        return Features(vocabulary, table if self._rows is None else table[self._rows])

    def _features(self, block: Block) -> Features:
        if block.sets == ("DS",):
            return own_similarities(self.grams)
        if block.sets == ("DS-Lex",):
            return Targets(self.grams).resembled_by(self.grams)
        groups, kept = self.grams.groups(block.sets), None
        if self._at_most is not None:
            vocabulary, table = boolean_features(self.grams, groups)
            kept = vocabulary[table.sum(axis=0) <= self._at_most]
        return boolean_features(
            self.grams, [g for g in groups if block.root in (None, g.root)], kept
        )


@dataclass(eq=False)
class Labelled:
    """What a model is trained on."""

    pairs: Sequence[Pair]
    described: Described
    labels: NDArray[np.bool_]
    documents: Sequence[str]

    @cached_property
    def weights(self) -> Floats:
        """A list of ten proteins gives 45 pairs, but not 45 times the evidence."""
        sizes = Counter(pair.passage for pair in self.pairs)
        weights = np.array([sizes[pair.passage] for pair in self.pairs]) ** -0.5
        return np.asarray(weights / weights.mean())

    @cached_property
    def document_numbers(self) -> Numbers:
        return np.unique(self.documents, return_inverse=True)[1]

    def held_out(self, margins: Callable[[Numbers, Numbers], Floats]) -> Floats:
        """Each pair's margin from a model that has not seen its document.

        `margins` trains on the rows that it is given first, and scores the others.
        """
        result = np.zeros(len(self.labels))
        for train, test in self.inner_folds():
            result[test] = margins(train, test)
        return result

    def inner_folds(self) -> Iterator[tuple[Numbers, Numbers]]:
        """Documents are dealt out by their number of interactions, so that each fold has some."""
        interactions = np.bincount(self.document_numbers, self.labels)
        ranks = np.argsort(np.argsort(-interactions, kind="stable"))
        folds = ranks[self.document_numbers] % _INNER_FOLDS
        for fold in np.unique(folds):
            yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
