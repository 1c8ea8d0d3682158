from django.db.models import Q, QuerySet

from curation.models.papers import EXTRACTED, Abstract
from curation.models.tier_choice import Learning, OwnModel, TierChoice
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.learned.adjustment import Adjustment


def current_choice() -> TierChoice:
    """Number 0, with the default tiers, until an administrator chooses others."""
    return TierChoice.objects.order_by("id").last() or TierChoice(id=0, tiers=list(QUEUE_TIERS))


def outdated_abstracts(current: TierChoice) -> QuerySet[Abstract]:
    return Abstract.objects.filter(EXTRACTED, tier_choice__lt=current.id).order_by("tier_choice")


def own_model() -> OwnModel | None:
    return OwnModel.objects.defer("content").order_by("id").last()


def current_adjustment() -> Adjustment:
    in_use = Learning.objects.filter(is_in_use=True, is_outdated=False)
    weights = in_use.values_list("weights", flat=True).first()
    return Adjustment(weights or {})


def latest_learnings() -> list[Learning]:
    """The last ten, and the one in use."""
    latest = Learning.objects.order_by("-id").values("id")[:10]
    shown = Learning.objects.filter(Q(id__in=latest) | Q(is_in_use=True))
    return list(shown.defer("weights").order_by("-id"))
