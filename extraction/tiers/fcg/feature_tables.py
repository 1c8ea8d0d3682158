"""Features as the columns of sparse matrices. A vocabulary is a sorted array of their keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from extraction.tiers.fcg.ngrams import Grams, Group, Keys, Numbers

Table = Any  # a sparse array of SciPy, which has no type stubs, or a dense one
NO_KEYS: Keys = np.zeros(0, np.uint64)


class Features(NamedTuple):
    vocabulary: Keys
    table: Table  # a row for each example

    def over(self, vocabulary: Keys) -> Table:
        """The table with those columns in place of its own."""
        known, columns = look_up(vocabulary, self.vocabulary)
        return self.table @ ones_at(known, columns, (len(self.vocabulary), len(vocabulary)))


def feature_counts(grams: Grams, groups: Sequence[Group], only: Keys | None = None) -> Features:
    """How often each example has each feature."""
    keys = np.concatenate([NO_KEYS, *map(grams.keys, groups)])
    rows = np.concatenate([np.zeros(0, np.int64), *(grams.rows[one.grams[0]] for one in groups)])
    if only is None:
        only, columns = np.unique(keys, return_inverse=True)
    else:
        known, columns = look_up(only, keys)
        rows = rows[known]
    return Features(only, ones_at(rows, columns, (len(grams), len(only))))


def boolean_features(grams: Grams, groups: Sequence[Group], only: Keys | None = None) -> Features:
    features = feature_counts(grams, groups, only)
    features.table.data[:] = 1
    return features


def look_up(vocabulary: Keys, keys: Keys) -> tuple[Numbers, Numbers]:
    """Which of the keys are known, and their columns."""
    order = np.argsort(keys)  # a sorted search stays in the processor's cache
    columns = np.searchsorted(vocabulary, keys[order])
    known = columns < len(vocabulary)
    known[known] = vocabulary[columns[known]] == keys[order[known]]
    return order[known], columns[known]


def ones_at(rows: Numbers, columns: Numbers, shape: tuple[int, int]) -> Table:
    places = rows.astype(np.int32), columns.astype(np.int32)  # as scikit-learn's SVMs need them
    return csr_array((np.ones(len(rows), np.int32), places), shape)


def unit_rows(table: Table) -> Table:
    scaled = table.astype(np.float64)
    scaled.data /= np.repeat(np.sqrt(scaled.power(2).sum(axis=1)), np.diff(scaled.indptr))
    return scaled
