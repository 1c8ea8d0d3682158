"""Choosing the tiers, and extracting everything again with them."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction

from curation.broker import wake_worker
from curation.models.tier_choice import OwnModel, TierChoice
from curation.queries.tier_choice import current_choice
from extraction.tiers.catalogue import DESCRIPTIONS, QUEUE_TIERS


def choose_tiers(user: User | None, optional_tiers: Collection[str]) -> None:
    """The rules always run, and run first."""
    wanted = {*optional_tiers, *(QUEUE_TIERS if "default" in optional_tiers else ())}
    tiers = ["rules", *(one for one in DESCRIPTIONS if one in wanted - {"rules"})]
    TierChoice.objects.create(user=user, tiers=tiers)
    transaction.on_commit(wake_worker)


def extract_again_with(user: User | None, *tiers: str) -> None:
    """After their model has changed. Does nothing while they are off."""
    current = current_choice()
    if not set(tiers).isdisjoint(current.tiers):
        choose_tiers(user or current.user, current.tiers)


@transaction.atomic
def return_to_bundled_model() -> None:
    if OwnModel.objects.only("id").delete()[0]:
        extract_again_with(None, "fcg")
