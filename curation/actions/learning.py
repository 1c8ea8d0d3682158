"""Asks for learning from the votes, and chooses which result is used."""

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.tier_choice import extract_again_with
from curation.broker import wake_worker
from curation.models.tier_choice import Learning
from extraction.tiers.catalogue import LEARNED_TIERS


@transaction.atomic
def start_learning(user: User) -> Learning:
    """Or returns the one that is waiting."""
    learning, _ = Learning.objects.get_or_create(is_finished=False, defaults={"user": user})
    transaction.on_commit(wake_worker)
    return learning


@transaction.atomic
def use_learning(user: User, learning: Learning | None) -> None:
    """None is the bundled model. Sentences with a vote keep their scores."""
    list(Learning.objects.filter(is_finished=True).order_by("id").select_for_update().only("id"))
    Learning.objects.filter(is_in_use=True).update(is_in_use=False)
    if learning:
        Learning.objects.filter(id=learning.id).update(is_in_use=True)
    extract_again_with(user, *LEARNED_TIERS)
