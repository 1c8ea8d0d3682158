"""The systems that can be scored, by name, and the protocol that they are scored under."""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from extraction.corpora.unified_xml import Instance
from extraction.errors import UserError
from extraction.evaluation.baselines.classifiers import CLASSIFIERS
from extraction.evaluation.predictions import OutsideTier
from extraction.evaluation.word_tiers import trained_word_tiers
from extraction.fitting.learned import tuned_model
from extraction.syntax.parser import Parser
from extraction.tiers import AnyTier, Judgement, Pair, ReconsideringTier, Tier, judge_in_turn
from extraction.tiers.catalogue import (
    DESCRIPTIONS,
    LEARNED_TIERS,
    LIKELY,
    one_pass_each,
    split_tiers,
)
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.word_model import DESIGNS
from extraction.tiers.registry import (
    OwnModels,
    shipped_learned_model,
    shipped_model,
    shipped_rules,
    shipped_tiers,
    tier_of,
)

NAMES = ("rules", *LEARNED_TIERS, *CLASSIFIERS, *DESIGNS, "outside")
_FEWEST_OF_A_CLASS = 3
_TOLERATED_OVERLAP = 0.05
Split = tuple[Sequence[Instance], Sequence[Instance]]  # for training, and for testing


class Remembering:
    """Spares a tier that never learns from judging the same pairs in every fold."""

    def __init__(self, tier: Tier) -> None:
        self._tier = tier
        self._said: dict[Pair, Judgement] = {}

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        new = [pair for pair in pairs if pair not in self._said]
        self._said.update(zip(new, self._tier.judge(new), strict=True))
        return [self._said[pair] for pair in pairs]


class _Tuned(NamedTuple):
    """Trains only when its fold is judged, so that no more than one model is in memory."""

    train: Callable[[], ReconsideringTier]

    def reconsider(self, pairs: Sequence[Pair], earlier: Sequence[Judgement]) -> list[Judgement]:
        return self.train().reconsider(pairs, earlier)


class System:
    def __init__(
        self,
        name: str,
        parser: Parser,
        outside: Path | None = None,
        unlabelled: Callable[[], Unlabelled] | None = None,
    ) -> None:
        """`unlabelled` is called only when all else is in order, since tagging takes minutes."""
        self._asked = split_tiers(name, NAMES)
        self._names = one_pass_each(self._asked)
        self._parser = parser
        self._outside = outside
        self._unlabelled = unlabelled
        self._counting = [name for name in self._names if name in DESIGNS and DESIGNS[name].fcd]
        if unlabelled and not self._counting:
            raise UserError("Only fcg and its variants use --unlabelled.")
        if ("outside" in self._names) != bool(outside):
            raise UserError("The tier `outside` and the option --outside FILE go together.")

    def shipped(self, test: Sequence[Instance]) -> list[Judgement]:
        if self._unlabelled:
            raise UserError("--unlabelled is for training. Give --folds 10 or --train CORPUS.")
        tiers = self._untrained_tiers(test)
        for name in (name for name in self._names if name not in tiers):
            if name not in DESCRIPTIONS:
                raise UserError(f"No {name} model is shipped. Give --folds 10 or --train CORPUS.")
            _check_unseen(name, test, "Give --folds 10 or --train CORPUS.")
        names = [name for name in self._asked if name not in tiers]
        tiers |= shipped_tiers(names, self._parser, OwnModels())
        return self._judge([([], test)], test, tiers)

    def trained_on(self, train: Sequence[Instance], test: Sequence[Instance]) -> list[Judgement]:
        """Documents that the test set has too are left out of training."""
        test_documents = {instance.document for instance in test}
        train = [instance for instance in train if instance.document not in test_documents]
        return self._judge([(train, test)], test, self._untrained_tiers(test))

    def cross_validated(
        self, instances: Sequence[Instance], folds: int, tagged: Sequence[Instance] | None = None
    ) -> list[Judgement]:
        """`tagged` pairs are judged in place of the gold ones, which still do the teaching."""
        splits, tested = folds_by_document(instances, folds), instances
        if tagged is not None:
            fold_of = {one.document: n for n, (_, test) in enumerate(splits) for one in test}
            tested = tagged
            for number, (train, _) in enumerate(splits):
                splits[number] = train, [i for i in tagged if fold_of.get(i.document, 0) == number]
        return self._judge(splits, tested, self._untrained_tiers(tested))

    def _untrained_tiers(self, instances: Sequence[Instance]) -> dict[str, AnyTier]:
        tiers: dict[str, AnyTier] = {}
        if "rules" in self._names:
            tiers["rules"] = Remembering(shipped_rules(self._parser))
        if self._outside:
            tiers["outside"] = OutsideTier(self._outside, instances)
        return tiers

    def _judge(
        self, splits: Sequence[Split], tested: Sequence[Instance], ready: dict[str, AnyTier]
    ) -> list[Judgement]:
        untrained = [name for name in self._counting if name not in ready]
        if untrained and not self._unlabelled:
            raise UserError(f"Training {untrained[0]} needs text to count. Give --unlabelled FILE.")
        chains: list[list[AnyTier]] = [[] for _ in splits]
        for name in self._names:
            tiers: Sequence[AnyTier]
            if name in ready:
                tiers = [ready[name]] * len(splits)
            elif name in LEARNED_TIERS:
                _check_unseen(name, tested, "Its folds would start from what they are to find.")
                tiers = [
                    _Tuned(partial(self._tuned, [*own], train))
                    for own, (train, _) in zip(chains, splits, strict=True)
                ]
            else:
                both = zip(chains, splits, strict=True)
                trains = [left_for(name, earlier, train) for earlier, (train, _) in both]
                tiers = self._trained(name, trains, tested)
            for chain, tier in zip(chains, tiers, strict=True):
                chain.append(tier)
        judgements = judged_in_folds(chains, splits, tested)
        return judgements if LIKELY in self._asked else to_review(judgements)

    def _tuned(self, earlier: Sequence[AnyTier], train: Sequence[Instance]) -> Any:
        judgements = judge_in_turn(earlier, [one.pair for one in train])
        model = tuned_model(shipped_learned_model(), train, judgements, self._parser)
        return tier_of(LEARNED_TIERS[0], model, self._parser, self._asked)

    def _trained(
        self, name: str, trains: Sequence[Sequence[Instance]], tested: Sequence[Instance]
    ) -> Sequence[Tier]:
        if name in DESIGNS:
            text = self._unlabelled() if self._unlabelled and name in self._counting else None
            parser = None if name == self._names[0] else self._parser
            return trained_word_tiers(name, trains, tested, text, parser)
        tiers = [tier_of(name, CLASSIFIERS[name](), self._parser) for _ in trains]
        for tier, train in zip(tiers, trains, strict=True):
            tier.fit([one.pair for one in train], [one.is_interaction for one in train])
        return tiers


def to_review(judgements: Sequence[Judgement]) -> list[Judgement]:
    """Without what waits in Likely, where the learned model may have moved a rule's match."""
    return [Judgement(j.score) if j.finding and j.finding.is_likely else j for j in judgements]


def _check_unseen(name: str, test: Sequence[Instance], advice: str) -> None:
    documents = {one.document for one in test}
    seen = documents & set(shipped_model(name).documents)
    problem = f"The shipped {name} model was trained on {len(seen)} of these documents."
    # Any two corpora on proteins share a few papers with the thousands behind the learned model.
    if len(seen) > _TOLERATED_OVERLAP * len(documents) * (name in LEARNED_TIERS):
        raise UserError(f"{problem} {advice}")
    if seen:
        logging.getLogger(__name__).warning(problem)


def folds_by_document(instances: Sequence[Instance], folds: int) -> list[Split]:
    documents = sorted({instance.document for instance in instances})
    if not 2 <= folds <= len(documents):
        raise UserError(f"--folds must be from 2 to the number of documents, {len(documents)}.")
    random.Random(0).shuffle(documents)
    fold_of = {document: number % folds for number, document in enumerate(documents)}
    return [
        (
            [one for one in instances if fold_of[one.document] != fold],
            [one for one in instances if fold_of[one.document] == fold],
        )
        for fold in range(folds)
    ]


def judged_in_folds(
    chains: Iterable[Sequence[AnyTier]], splits: Sequence[Split], tested: Sequence[Instance]
) -> list[Judgement]:
    """In the order of `tested`, each by the tiers of its own fold."""
    judgements: dict[Instance, Judgement] = {}
    for tiers, (_, test) in zip(chains, splits, strict=True):
        judgements.update(zip(test, judge_in_turn(tiers, [one.pair for one in test]), strict=True))
    return [judgements[instance] for instance in tested]


def left_for(name: str, earlier: Sequence[AnyTier], train: Sequence[Instance]) -> list[Instance]:
    """A tier learns from the pairs that it will see: those that the earlier tiers reject."""
    judgements = judge_in_turn(earlier, [instance.pair for instance in train])
    left = [one for one, said in zip(train, judgements, strict=True) if not said.finding]
    labels = [instance.is_interaction for instance in left]
    if min(labels.count(True), labels.count(False)) < _FEWEST_OF_A_CLASS:
        raise UserError(
            f"{name} cannot be trained on {labels.count(True)} interacting and "
            f"{labels.count(False)} other pairs. Test documents are left out of training."
        )
    return left
