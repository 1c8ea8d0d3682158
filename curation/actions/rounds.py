"""Choosing the tiers, and extracting everything again with them."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction

from curation.broker import wake_worker
from curation.models.tiers import Round
from extraction.catalogue import DESCRIPTIONS


def start_round(user: User, optional_tiers: Collection[str]) -> None:
    """The rules always run, and run first."""
    tiers = [name for name in DESCRIPTIONS if name == "rules" or name in optional_tiers]
    Round.objects.create(user=user, tiers=tiers)
    transaction.on_commit(wake_worker)
