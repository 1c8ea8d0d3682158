"""Precision according to the votes. What nobody has judged is never counted as wrong."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Sum

from curation.models.relations import VOTED_ONCE, Evidence, Relation, Status
from curation.models.votes import Facet, Total, Vote
from curation.queries.imports import has_real_work, has_samples
from extraction.counts import Counts

LARGEST_SIZE = 5  # relations with more sentences are counted with these
Totals = dict[str, dict[str, "Precision"]]
_SUMS = (
    Total.objects.values_list("facet", "name")
    .annotate(**{f"all_{count}": Sum(count) for count in Total.COUNTS})
    .order_by("facet", "name")
)


class Precision(NamedTuple):
    relations: Counts = Counts()
    sentences: Counts = Counts()

    @classmethod
    def of(
        cls, right: int = 0, wrong: int = 0, accepted: int = 0, rejected: int = 0
    ) -> "Precision":
        return cls(Counts(right, wrong), Counts(accepted, rejected))


def are_samples_shown() -> bool:
    """Figures are of real work or, until there is any, of the samples."""
    return has_samples() and not has_real_work()


def vote_totals(*, samples: bool) -> Totals:
    """By facet and name."""
    totals: Totals = defaultdict(dict)
    for facet, name, *counts in _SUMS.filter(is_sample=samples):
        if any(counts):
            totals[facet][name] = Precision.of(*counts)
    return totals


def by_minimum(totals: Totals) -> dict[int, Precision]:
    """Over the relations with at least so many proposed sentences; at 1, over all of them."""
    sizes = [
        (int(size), (relations.right, relations.wrong, sentences.right, sentences.wrong))
        for size, (relations, sentences) in totals[Facet.SIZE].items()
    ]
    return {
        least: Precision.of(*map(sum, zip(*(c for n, c in sizes if n >= least), strict=True)))
        for least in range(1, LARGEST_SIZE + 1)
    }


def count_voted_once(most: int, *, samples: bool) -> int:
    waiting = Evidence.objects.filter(pending__in=VOTED_ONCE, is_active=True)
    return waiting.filter(relation__is_sample=samples)[:most].count()


def has_votes(*, samples: bool) -> bool:
    return Vote.objects.counting().filter(relation__is_sample=samples).exists()


def count_open(most: int, *, samples: bool) -> int:
    return Relation.objects.filter(status=Status.OPEN, is_sample=samples)[:most].count()
