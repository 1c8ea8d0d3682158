from django.db.models import QuerySet

from curation.models.papers import EXTRACTED, Abstract
from curation.models.tiers import Counting, OwnModel, Round
from extraction.catalogue import DEFAULT_TIERS


def current_round() -> Round:
    """Round 0, with the default tiers, until an administrator starts another."""
    return Round.objects.order_by("id").last() or Round(id=0, tiers=list(DEFAULT_TIERS))


def outdated_abstracts(current: Round) -> QuerySet[Abstract]:
    return Abstract.objects.filter(EXTRACTED, round__lt=current.id).order_by("round")


def own_model() -> OwnModel | None:
    return OwnModel.objects.defer("content").order_by("id").last()


def latest_counting() -> tuple[Counting | None, int]:
    """With the number of its shards that are still to be counted."""
    counting = Counting.objects.order_by("id").last()
    return counting, counting.shards.filter(counts=None).count() if counting else 0
