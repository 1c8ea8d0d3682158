from django.db.models import Q, QuerySet

from curation.models.papers import EXTRACTED, Abstract
from curation.models.tier_choice import Counting, Learning, OwnModel, Round
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.learned.adjustment import Adjustment


def current_round() -> Round:
    """Round 0, with the default tiers, until an administrator starts another."""
    return Round.objects.order_by("id").last() or Round(id=0, tiers=list(QUEUE_TIERS))


def outdated_abstracts(current: Round) -> QuerySet[Abstract]:
    return Abstract.objects.filter(EXTRACTED, round__lt=current.id).order_by("round")


def own_model() -> OwnModel | None:
    return OwnModel.objects.defer("content").order_by("id").last()


def latest_counting() -> tuple[Counting | None, int]:
    """With the number of its shards that are still to be counted."""
    counting = Counting.objects.order_by("id").last()
    return counting, counting.shards.filter(counts=None).count() if counting else 0


def current_adjustment() -> Adjustment:
    weights = Learning.objects.filter(is_in_use=True).values_list("weights", flat=True).first()
    return Adjustment(weights or {})


def latest_learnings() -> list[Learning]:
    """The last ten, and the one in use."""
    latest = Learning.objects.order_by("-id").values("id")[:10]
    shown = Learning.objects.filter(Q(id__in=latest) | Q(is_in_use=True))
    return list(shown.defer("weights").order_by("-id"))
