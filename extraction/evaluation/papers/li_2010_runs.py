"""The cross-validations behind Li et al.'s tables, which share their features and counts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from math import ceil

from extraction.corpora.unified_xml import Instance
from extraction.evaluation.scores import Score, score_judgements
from extraction.evaluation.systems import folds_by_document, judged_in_folds
from extraction.evaluation.word_tiers import counter_for_corpus, documents_of, labelled
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.couplings import (
    CDF_COUNT,
    CDF_SETS,
    Couplings,
    ranked_cdfs,
    require_enough,
)
from extraction.tiers.fcg.described import Described, Floats
from extraction.tiers.fcg.fcd_model import FcdDesign, FcdModel
from extraction.tiers.fcg.lexical_model import LexicalModel
from extraction.tiers.fcg.tier import WordTier
from extraction.tiers.fcg.word_model import DESIGNS, Design, WordModel, require_both_classes


class Runs:
    shares = (0.01, 0.1, 0.3, 1)  # of the unlabelled text

    def __init__(
        self,
        instances: Sequence[Instance],
        folds: int,
        unlabelled: Callable[[], Unlabelled],
        report: Callable[[str], None],
    ) -> None:
        self.folds, self._instances, self._report = folds, instances, report
        self._splits = folds_by_document(instances, folds)
        self._described = Described([instance.pair for instance in instances])
        trains = [labelled(train, self._described) for train, _ in self._splits]
        for train in trains:
            require_both_classes(train)
        self._cdfs = list(map(ranked_cdfs, trains))
        text = unlabelled().without(documents_of(instances))
        counter = counter_for_corpus(DESIGNS["fcg"], self._described, trains)
        self._counts: dict[float, Couplings] = {}
        total, done = counter([]), 0
        for share in self.shares:
            end = ceil(share * len(text.shards))
            total += replace(text, shards=text.shards[done:end]).count(counter)
            self._counts[share], done = total, end
        require_enough(total.examples)
        self._scores = cache(self._score)
        self._lexical = cache(self._fit_lexical)
        self._fcd = lru_cache(len(self.shares))(self._fit_fcd)
        self._sparse = lru_cache(1)(self._only_sparse)

    def examples(self, share: float) -> int:
        return self._counts[share].examples

    def first_cdfs(self, count: int) -> list[tuple[str, float]]:
        keys, values = self._cdfs[0][0][:count], self._cdfs[0][1][:count]
        names = self._described.grams.names(self._described.grams.groups(CDF_SETS), keys)
        return [(names[int(key)], float(value)) for key, value in zip(keys, values, strict=True)]

    def score(
        self, design: Design, *, cdfs: int = CDF_COUNT, share: float = 1, at_most: int | None = None
    ) -> Score:
        return self._scores(design, cdfs, share if design.fcd else 1, at_most)

    def _score(self, design: Design, cdfs: int, share: float, at_most: int | None) -> Score:
        self._report(f"Cross-validation {self._scores.cache_info().misses} of about 50")
        described, none = self._sparse(at_most), [None] * self.folds
        lexical = self._lexical(design.sets, at_most) if design.sets else none
        fcd = self._fcd(design.fcd, cdfs, share, at_most) if design.fcd else none
        chains = [
            [
                WordTier(
                    "li-2010",
                    WordModel.combining(*parts, labelled(train, described)),
                    None,
                    described.part,
                )
            ]
            for parts, (train, _) in zip(zip(lexical, fcd, strict=True), self._splits, strict=True)
        ]
        judgements = judged_in_folds(chains, self._splits, self._instances)
        return score_judgements(self._instances, judgements, intervals=False)["instance", 1]

    def _only_sparse(self, at_most: int | None) -> Described:
        pairs = [instance.pair for instance in self._instances]
        return self._described if at_most is None else Described(pairs, at_most)

    def _fit_lexical(
        self, sets: tuple[str, ...], at_most: int | None
    ) -> list[tuple[LexicalModel, Floats]]:
        described = self._sparse(at_most)
        return [LexicalModel.fit(sets, labelled(train, described)) for train, _ in self._splits]

    def _fit_fcd(
        self, design: FcdDesign, cdfs: int, share: float, at_most: int | None
    ) -> list[tuple[FcdModel, Floats]]:
        described = self._sparse(at_most)
        return [
            FcdModel.fit(design, self._counts[share], ranked[:cdfs], labelled(train, described))
            for (ranked, _), (train, _) in zip(self._cdfs, self._splits, strict=True)
        ]
