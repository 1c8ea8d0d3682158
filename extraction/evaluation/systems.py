"""The systems that can be scored, by name, and the protocol that they are scored under."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from extraction.catalogue import DESCRIPTIONS, split_tiers
from extraction.errors import UserError
from extraction.evaluation.corpus import Instance
from extraction.evaluation.predictions import OutsideTier
from extraction.learning.chain_bigrams import ChainBigrams
from extraction.learning.hybrid import Hybrid
from extraction.learning.learned_tier import Classifier, LearnedTier
from extraction.learning.path_model import PathModel
from extraction.learning.tree_kernel import TreeKernel
from extraction.shipped import shipped_path_model, shipped_tier
from extraction.syntax.parser import Parser
from extraction.tiers import Judgement, Pair, Tier, judge_in_turn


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
NAMES = ("rules", *CLASSIFIERS, "outside")
_FEWEST_OF_A_CLASS = 3


class _Remembering:
    """Spares a tier that never learns from judging the same pairs in every fold."""

    def __init__(self, tier: Tier) -> None:
        self._tier = tier
        self._said: dict[Pair, Judgement] = {}

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        new = [pair for pair in pairs if pair not in self._said]
        self._said.update(zip(new, self._tier.judge(new), strict=True))
        return [self._said[pair] for pair in pairs]


class System:
    def __init__(self, name: str, parser: Parser, outside: Path | None = None) -> None:
        self._names = split_tiers(name, NAMES)
        self._parser = parser
        self._outside = outside
        if ("outside" in self._names) != bool(outside):
            raise UserError("The tier `outside` and the option --outside FILE go together.")

    def shipped(self, test: Sequence[Instance]) -> list[Judgement]:
        tiers = self._untrained_tiers(test)
        for name in (name for name in self._names if name not in tiers):
            if name not in DESCRIPTIONS:
                raise UserError(f"No {name} model is shipped. Give --folds 10 or --train CORPUS.")
            if seen := {one.document for one in test} & set(shipped_path_model().documents):
                raise UserError(
                    f"The shipped {name} model was trained on {len(seen)} of these documents. "
                    "Give --folds 10 or --train CORPUS."
                )
            tiers[name] = shipped_tier(name, self._parser)
        return self._judge([], test, tiers)

    def trained_on(self, train: Sequence[Instance], test: Sequence[Instance]) -> list[Judgement]:
        """Documents that the test set has too are left out of training."""
        test_documents = {instance.document for instance in test}
        train = [instance for instance in train if instance.document not in test_documents]
        return self._judge(train, test, self._untrained_tiers(test))

    def cross_validated(self, instances: Sequence[Instance], folds: int) -> list[Judgement]:
        documents = sorted({instance.document for instance in instances})
        if not 2 <= folds <= len(documents):
            raise UserError(f"--folds must be from 2 to the number of documents, {len(documents)}.")
        random.Random(0).shuffle(documents)
        fold_of = {document: number % folds for number, document in enumerate(documents)}
        ready = self._untrained_tiers(instances)
        judgements: dict[Instance, Judgement] = {}
        for fold in range(folds):
            train = [one for one in instances if fold_of[one.document] != fold]
            test = [one for one in instances if fold_of[one.document] == fold]
            judgements.update(zip(test, self._judge(train, test, ready), strict=True))
        return [judgements[instance] for instance in instances]

    def _untrained_tiers(self, instances: Sequence[Instance]) -> dict[str, Tier]:
        tiers: dict[str, Tier] = {}
        if "rules" in self._names:
            tiers["rules"] = _Remembering(shipped_tier("rules", self._parser))
        if self._outside:
            tiers["outside"] = OutsideTier(self._outside, instances)
        return tiers

    def _judge(
        self, train: Sequence[Instance], test: Sequence[Instance], ready: dict[str, Tier]
    ) -> list[Judgement]:
        tiers: list[Tier] = []
        for name in self._names:
            if name in ready:
                tiers.append(ready[name])
            else:
                tiers.append(tier := LearnedTier(name, CLASSIFIERS[name](), self._parser))
                fit_after(tiers[:-1], tier, train)
        return judge_in_turn(tiers, [instance.pair for instance in test])


def fit_after(earlier: Sequence[Tier], tier: LearnedTier, train: Sequence[Instance]) -> None:
    """A tier learns from the pairs that it will see: those that the earlier tiers reject."""
    judgements = judge_in_turn(earlier, [instance.pair for instance in train])
    left = [one for one, said in zip(train, judgements, strict=True) if not said.finding]
    labels = [instance.is_interaction for instance in left]
    if min(labels.count(True), labels.count(False)) < _FEWEST_OF_A_CLASS:
        raise UserError(
            f"{tier.name} cannot be trained on {labels.count(True)} interacting and "
            f"{labels.count(False)} other pairs. Test documents are left out of training."
        )
    tier.fit([instance.pair for instance in left], labels)
