"""A relation's sentences, in the order in which they are worth reading."""

from typing import Any

from django.db.models import Case, Count, Max, Q, When

from curation.models.papers import Paper
from curation.models.relations import Evidence, Relation, Verdict
from extraction.tiers import Claim

PAGE_SIZE = 8
_READING_ORDER = Case(
    When(verdict=Verdict.ACCEPTED, then=0),
    When(verdict=Verdict.REJECTED, then=3),
    When(paper__in=Paper.objects.filter(is_retracted=True), then=2),
    When(claim=Claim.ASSERTED, then=1),
    default=2,
)


def sentences_of(relation: Relation, skip: int = 0) -> list[Evidence]:
    # Where new evidence has reopened a rejected relation, the new evidence leads.
    was_covered = Case(When(position__lte=relation.rejected_through, then=1), default=0)
    order = (_READING_ORDER, was_covered, "-score", "id")
    # Sorting ids alone spares joining thousands of abstracts that are not shown.
    ids = relation.evidence.filter(is_active=True).order_by(*order).values("id")
    shown = relation.evidence.filter(id__in=ids[skip : skip + PAGE_SIZE])
    return list(shown.select_related("abstract", "paper").order_by(*order))


def sentence_totals(relation: Relation) -> dict[str, Any]:
    return relation.evidence.filter(is_active=True).aggregate(
        newest=Max("position"),
        negated=Count("id", filter=Q(claim=Claim.NEGATED)),
        hedged=Count("id", filter=Q(claim=Claim.HEDGED)),
    )
