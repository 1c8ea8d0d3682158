"""An approximation of Lee et al.'s other baseline: a subset-tree kernel on path-enclosed trees."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.svm import SVC

from extraction.evaluation.baselines.phrases import Phrase, path_enclosed_tree
from extraction.tiers import Pair
from extraction.tiers.paths.tier import Classifier

DECAY = 0.6  # this and C are Lee et al.'s


class TreeKernel(Classifier):
    def __init__(self) -> None:
        self._svm = SVC(C=8, kernel="precomputed")
        self._trees: list[Phrase] = []

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        self._trees = list(map(path_enclosed_tree, pairs))
        self._svm.fit(_normalised(subset_tree_kernel(self._trees)), labels)

    def scores(self, pairs: Sequence[Pair]) -> Any:
        support = self._svm.support_
        trees = [*(self._trees[index] for index in support), *map(path_enclosed_tree, pairs)]
        kernel = np.zeros((len(pairs), len(self._trees)))
        kernel[:, support] = _normalised(subset_tree_kernel(trees))[len(support) :, : len(support)]
        return expit(self._svm.decision_function(kernel))


class _Subtree(NamedTuple):
    production: int
    row: int  # among the subtrees with this production
    height: int
    children: tuple[int, ...]


class _Forest:
    """The distinct subtrees of many trees, grouped by production: a label and its children's."""

    def __init__(self) -> None:
        self.subtrees: list[_Subtree] = []
        self.groups: dict[int, list[int]] = defaultdict(list)
        self._productions: dict[tuple[str, ...], int] = {}
        self._numbers: dict[tuple[int, tuple[int, ...]], int] = {}

    def add(self, phrase: Phrase, found: list[int]) -> int:
        """Appends the number of each of its subtrees to `found`, and returns its own."""
        children = tuple(self.add(child, found) for child in phrase.children if child.children)
        labels = (phrase.label, *(child.label for child in phrase.children), str(len(children)))
        production = self._productions.setdefault(labels, len(self._productions))
        number = self._numbers.setdefault((production, children), len(self.subtrees))
        if number == len(self.subtrees):
            height = 1 + max((self.subtrees[child].height for child in children), default=0)
            self.subtrees.append(
                _Subtree(production, len(self.groups[production]), height, children)
            )
            self.groups[production].append(number)
        found.append(number)
        return number


def subset_tree_kernel(trees: Sequence[Phrase]) -> Any:
    """For every two trees, the fragments that they share, large ones counting for less.

    Collins and Duffy's recursion, run once over all distinct subtrees from the leaves up. Only
    subtrees of one production share anything, so the table is one square block for each.
    """
    forest = _Forest()
    contents: list[list[int]] = [[] for _ in trees]
    for tree, found in zip(trees, contents, strict=True):
        forest.add(tree, found)
    production, row, height = (
        np.array(column) for column in list(zip(*forest.subtrees, strict=True))[:3]
    )
    sizes = np.bincount(production)
    row_start = (np.cumsum(sizes**2) - sizes**2)[production] + row * sizes[production]
    shared = np.zeros((sizes**2).sum())
    for level, group in sorted(set(zip(height.tolist(), production.tolist(), strict=True))):
        members = np.array(forest.groups[group])
        new, known = members[height[members] == level], members[height[members] <= level]
        block = np.full((len(new), len(known)), DECAY)
        left, right = (
            np.array([forest.subtrees[n].children for n in side]) for side in (new, known)
        )
        for one, other in zip(left.T, right.T, strict=True):
            i, j = np.nonzero(production[one][:, None] == production[other])
            block[i, j] *= 1 + shared[row_start[one[i]] + row[other[j]]]
        shared[row_start[new][:, None] + row[known]] = block
        shared[row_start[known][:, None] + row[new]] = block.T
    columns = np.concatenate([np.tile(forest.groups[g], size) for g, size in enumerate(sizes)])
    rows = np.concatenate([np.repeat(forest.groups[g], size) for g, size in enumerate(sizes)])
    table = csr_array((shared, (rows, columns)))
    owners = np.repeat(np.arange(len(trees)), list(map(len, contents)))
    counts = csr_array((np.ones(len(owners)), (owners, np.concatenate(contents))))
    return (counts @ (counts @ table).T).toarray()


def _normalised(kernel: Any) -> Any:
    norms = np.sqrt(kernel.diagonal())
    return kernel / norms / norms[:, None]
