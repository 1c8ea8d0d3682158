"""The classifiers of parsed pairs, by the names that `evaluate` takes."""

from collections.abc import Callable
from functools import partial

from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from extraction.evaluation.baselines.chain_bigrams import ChainBigrams
from extraction.evaluation.baselines.hybrid import Hybrid
from extraction.evaluation.baselines.tree_kernel import TreeKernel
from extraction.tiers.paths.model import PathModel
from extraction.tiers.paths.tier import Classifier


def _svm(*, with_lengths: bool = False, with_distance: bool = False) -> Classifier:
    return ChainBigrams(SVC(), with_lengths, with_distance)


CLASSIFIERS: dict[str, Callable[[], Classifier]] = {
    "paths": PathModel,
    "svm": _svm,
    "svm-lengths": partial(_svm, with_lengths=True),
    "svm-distance": partial(_svm, with_distance=True),
    "svm-both": partial(_svm, with_lengths=True, with_distance=True),
    "nb": lambda: ChainBigrams(BernoulliNB()),
    "dt": lambda: ChainBigrams(DecisionTreeClassifier(min_samples_leaf=5, random_state=0)),
    "knn": lambda: ChainBigrams(KNeighborsClassifier(3)),
    "hybrid": Hybrid,
    "sst": TreeKernel,
}
