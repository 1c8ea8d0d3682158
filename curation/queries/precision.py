"""Precision according to the votes. What nobody has judged is never counted as wrong."""

from typing import NamedTuple

from django.db.models import Count, Q, Sum

from curation.models.relations import Relation, Status
from curation.models.votes import Tally
from extraction.evaluation.counts import Counts


class Precision(NamedTuple):
    relations: Counts = Counts()
    sentences: Counts = Counts()


def precision_by_finder(*, samples: bool) -> dict[str, Precision]:
    """Keyed by rule or tier; "" holds the total."""
    rows = (
        Tally.objects.filter(is_sample=samples)
        .values("finder")
        .annotate(
            right=Count("finder", filter=Q(is_right=True)),
            wrong=Count("finder", filter=Q(is_right=False)),
            right_sentences=Sum("accepted"),
            wrong_sentences=Sum("rejected"),
        )
    )
    return {
        row["finder"]: Precision(
            Counts(row["right"], row["wrong"]),
            Counts(row["right_sentences"], row["wrong_sentences"]),
        )
        for row in rows
    }


def count_relations(status: Status, *, samples: bool) -> int:
    return Relation.objects.filter(status=status, is_sample=samples).count()
