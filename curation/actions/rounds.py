"""Choosing the tiers, and extracting everything again with them."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction

from curation.broker import wake_worker
from curation.models.tiers import OwnModel, Round
from curation.queries.rounds import current_round
from extraction.catalogue import DESCRIPTIONS


def start_round(user: User, optional_tiers: Collection[str]) -> None:
    """The rules always run, and run first."""
    tiers = [name for name in DESCRIPTIONS if name == "rules" or name in optional_tiers]
    Round.objects.create(user=user, tiers=tiers)
    transaction.on_commit(wake_worker)


def extract_again_with(tier: str) -> None:
    """After its model has changed. Does nothing while the tier is off."""
    if tier in (current := current_round()).tiers:
        start_round(current.user, current.tiers)


@transaction.atomic
def return_to_bundled_model() -> None:
    if OwnModel.objects.only("id").delete()[0]:
        extract_again_with("fcg")
