"""DS-EDFs: which examples of a corpus an example resembles, and how closely."""

from hashlib import blake2b

import numpy as np

from extraction.tiers.fcg.feature_tables import Features, feature_counts, ones_at, unit_rows
from extraction.tiers.fcg.ngrams import Grams, Keys, mixed

THRESHOLDS = (0.1, 0.2, 0.3, 0.5, 0.8)
_AT_ONCE = 2000  # examples, each of which may resemble every target


class Targets:
    """The examples, for training and testing alike, that others are compared with."""

    def __init__(self, grams: Grams) -> None:
        keys = _keys(grams)
        distinct = np.unique(keys[:, 0], return_index=True)[1]
        self.vocabulary, columns = np.unique(keys[distinct].ravel(), return_inverse=True)
        self._columns = columns.reshape(len(distinct), len(THRESHOLDS))
        vectors = _vectors(grams)
        self._terms, self._vectors = vectors.vocabulary, vectors.table[distinct].T.tocsr()

    def resembled_by(self, grams: Grams) -> Features:
        """`SimWith_target_Over_threshold`, for every target and threshold."""
        vectors, rows, columns = _vectors(grams).over(self._terms), [], []
        for start in range(0, len(grams), _AT_ONCE):
            cosines = (vectors[start : start + _AT_ONCE] @ self._vectors).tocoo()
            over, threshold = np.nonzero(cosines.data[:, None] > THRESHOLDS)
            rows.append(start + cosines.row[over])
            columns.append(self._columns[cosines.col[over], threshold])
        shape = len(grams), len(self.vocabulary)
        table = ones_at(np.concatenate(rows), np.concatenate(columns), shape)
        return Features(self.vocabulary, table)


def own_similarities(grams: Grams) -> Features:
    """The DS root of an example: the EDFs that have it as their target."""
    vocabulary, columns = np.unique(_keys(grams).ravel(), return_inverse=True)
    rows = np.repeat(np.arange(len(grams)), len(THRESHOLDS))
    return Features(vocabulary, ones_at(rows, columns, (len(grams), len(vocabulary))))


def _keys(grams: Grams) -> Keys:
    texts = (" ".join(example.words).encode() for example in grams.examples)
    digests = np.frombuffer(b"".join(blake2b(t, digest_size=8).digest() for t in texts), "<u8")
    return mixed(digests[:, None], np.arange(len(THRESHOLDS), dtype=np.uint64))


def _vectors(grams: Grams) -> Features:
    counts = feature_counts(grams, grams.groups(["similarity"]))
    return Features(counts.vocabulary, unit_rows(counts.table))
