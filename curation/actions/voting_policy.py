"""Switches between one vote and two blind ones. What is settled stays settled."""

from curation.derived.relation_status import settle_in_batches
from curation.models.relations import Evidence
from curation.models.teams import BlindVoting
from curation.models.votes import VotedSentence


def require_two_votes(are_required: bool) -> None:
    if are_required:
        BlindVoting.objects.get_or_create(id=1)
        return
    BlindVoting.objects.all().delete()
    whole = VotedSentence.objects.filter(vote__evidence=None, vote__is_blind=True)
    waiting = {
        *Evidence.objects.exclude(pending="").values_list("relation", flat=True),
        *whole.exclude(counts_for=None).values_list("counts_for", flat=True).distinct(),
    }
    settle_in_batches(waiting)
