"""Per-instance and per-relation scores of judgements on a corpus, as Lee et al. define them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from extraction.corpora.unified_xml import Instance
from extraction.counts import Counts
from extraction.tiers import Judgement

MINIMUMS = range(1, 6)
LEVELS = ("relation", "instance")
MEASURES = ("precision", "recall", "f1", "auc")
_RESAMPLES = 1000


class _Item(NamedTuple):
    is_gold: bool
    is_predicted: bool
    score: float
    document: str


@dataclass(frozen=True)
class Score:
    positives: int
    negatives: int
    counts: Counts
    auc: float | None
    intervals: dict[str, tuple[float, float]]  # 95%, by measure

    def measure(self, name: str) -> float | None:
        return self.auc if name == "auc" else getattr(self.counts, name)

    def as_json(self) -> dict[str, Any]:
        return {
            "positives": self.positives,
            "negatives": self.negatives,
            "tp": self.counts.right,
            "fp": self.counts.wrong,
            **{name: self.measure(name) for name in MEASURES},
            "intervals": self.intervals,
        }


Scores = dict[tuple[str, int], Score]


def score_judgements(
    instances: Sequence[Instance], judgements: Sequence[Judgement], *, intervals: bool = True
) -> Scores:
    """Keyed by level and by the minimum number of instances per relation."""
    relations = _relations(instances, judgements, lambda judgement: judgement.is_positive)
    scores = {}
    for minimum in MINIMUMS:
        # A positive relation needs that many positive instances; a negative one, that many in all.
        kept = [r for r in relations if (sum(item.is_gold for item in r) or len(r)) >= minimum]
        for level, items in zip(LEVELS, _both_levels(kept), strict=True):
            scores[level, minimum] = _score(items, _RESAMPLES if intervals else 0)
    return scores


def counts_by_finder(
    instances: Sequence[Instance], judgements: Sequence[Judgement], *, by_rule: bool = True
) -> dict[str, dict[str, Counts]]:
    """For each rule, and each other tier, its counts at both levels."""

    def finder(judgement: Judgement) -> str | None:
        if not judgement.finding or not judgement.is_positive:
            return None
        return judgement.finding.finder if by_rule else judgement.finding.tier

    def counts(name: str) -> dict[str, Counts]:
        relations = _relations(instances, judgements, lambda one: finder(one) == name)
        return dict(zip(LEVELS, map(_counts, _both_levels(relations)), strict=True))

    return {name: counts(name) for name in sorted(filter(None, set(map(finder, judgements))))}


def _relations(
    instances: Sequence[Instance],
    judgements: Sequence[Judgement],
    is_predicted: Callable[[Judgement], bool],
) -> list[list[_Item]]:
    relations = defaultdict(list)
    for instance, judgement in zip(instances, judgements, strict=True):
        item = _Item(
            instance.is_interaction, is_predicted(judgement), judgement.score, instance.document
        )
        relations[instance.relation].append(item)
    return list(relations.values())


def _both_levels(relations: list[list[_Item]]) -> tuple[list[_Item], list[_Item]]:
    """One positive instance makes a relation positive. It is resampled with one of its papers."""
    merged = [_Item(*map(max, zip(*items, strict=True))) for items in relations]
    return merged, [item for items in relations for item in items]


def _counts(items: list[_Item]) -> Counts:
    right = sum(item.is_gold and item.is_predicted for item in items)
    return Counts(
        right=right,
        wrong=sum(item.is_predicted for item in items) - right,
        missed=sum(item.is_gold for item in items) - right,
    )


def _score(items: list[_Item], resamples: int) -> Score:
    positives = sum(item.is_gold for item in items)
    if not items:
        return Score(0, 0, _counts(items), None, {})
    gold, predicted, scores, documents = map(np.array, zip(*items, strict=True))
    ranks = np.unique(scores, return_inverse=True)[1]
    names, document_of = np.unique(documents, return_inverse=True)
    random = np.random.default_rng(0)
    masks = (gold & predicted, ~gold & predicted, gold & ~predicted)
    drawn = defaultdict(list)
    for times in random.multinomial(len(names), np.full(len(names), 1 / len(names)), resamples):
        weights = times[document_of]
        counts = Counts(*(int(weights @ mask) for mask in masks))
        resampled = Score(0, 0, counts, _auc(gold, ranks, weights), {})
        for name in MEASURES:
            if (value := resampled.measure(name)) is not None:
                drawn[name].append(value)
    intervals = {
        name: (float(np.quantile(values, 0.025)), float(np.quantile(values, 0.975)))
        for name, values in drawn.items()
    }
    auc = _auc(gold, ranks, np.ones(len(items)))
    return Score(positives, len(items) - positives, _counts(items), auc, intervals)


def _auc(gold: Any, ranks: Any, weights: Any) -> float | None:
    """Ties count half. scikit-learn's own would sort again for every resample."""
    positive, negative = np.bincount(ranks, weights * gold), np.bincount(ranks, weights * ~gold)
    pairs = positive.sum() * negative.sum()
    return float(positive @ (negative.cumsum() - negative / 2) / pairs) if pairs else None
