"""Switches between one vote and two blind ones. What is settled stays settled."""

from django.db import transaction

from curation.actions.settling import lock_relations, settle
from curation.models.relations import Evidence
from curation.models.teams import BlindVoting
from curation.models.votes import Vote
from extraction.batching import in_batches


def require_two_votes(are_required: bool) -> None:
    if are_required:
        BlindVoting.objects.get_or_create(id=1)
        return
    BlindVoting.objects.all().delete()
    waiting = {
        *Evidence.objects.exclude(pending="").values_list("relation", flat=True),
        *Vote.objects.filter(evidence=None, is_blind=True).values_list("relation", flat=True),
    }
    for ids in in_batches(sorted(waiting), 500):
        with transaction.atomic():
            settle(lock_relations(ids))
