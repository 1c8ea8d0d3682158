from django.db.models import Q, QuerySet

from curation.models.proteins import Correction
from curation.models.relations import CURRENT, Evidence, Side


def corrections() -> QuerySet[Correction]:
    """Newest first."""
    related = ("user", "undone_by", "paper", "found", "protein")
    return Correction.objects.select_related(*related).order_by("-id")


def reach_of(evidence: Evidence, side: Side) -> int:
    """How many sentences a correction for everywhere could move."""
    named = Q(a_spelling=side.spelling) | Q(b_spelling=side.spelling)
    return Evidence.objects.filter(CURRENT, named).count()
