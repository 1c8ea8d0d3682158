"""Extremely randomised trees as plain arrays, which load without running any code."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_LEAF = -1


class Forest(NamedTuple):
    """The nodes of all trees. A leaf's children are itself."""

    roots: NDArray[np.int32]
    children: NDArray[np.int32]
    columns: NDArray[np.int8]
    splits: NDArray[np.float32]
    values: NDArray[np.float16]

    @classmethod
    def fit(cls, table: NDArray[Any], labels: NDArray[np.bool_]) -> "Forest":
        from sklearn.ensemble import ExtraTreesClassifier  # slow to load, and scoring needs none

        model = ExtraTreesClassifier(100, min_samples_leaf=5, max_features=0.3, random_state=0)
        trees = [estimator.tree_ for estimator in model.fit(table, labels).estimators_]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [
            root + np.where(both == _LEAF, np.arange(len(both))[:, None], both)
            for root, tree in zip(roots, trees, strict=True)
            for both in [np.c_[tree.children_left, tree.children_right]]
        ]
        return cls(
            roots.astype(np.int32),
            np.concatenate(children, dtype=np.int32),
            np.concatenate([tree.feature.clip(0) for tree in trees], dtype=np.int8),
            np.concatenate([tree.threshold for tree in trees], dtype=np.float32),
            np.concatenate([tree.value[:, 0, -1] for tree in trees], dtype=np.float16),
        )

    def probabilities(self, table: NDArray[Any]) -> NDArray[np.float64]:
        count, width = table.shape
        reached = self.roots.repeat(count)  # by each row in each tree
        moving = np.arange(len(reached))
        while len(moving):
            nodes = reached[moving]
            own = table.take(moving % count * width + self.columns.take(nodes))
            reached[moving] = following = self.children.take(
                2 * nodes + (own > self.splits.take(nodes))
            )
            moving = moving[following != nodes]
        values = self.values.take(reached).reshape(len(self.roots), count)
        return np.asarray(values.mean(axis=0, dtype=np.float64))
