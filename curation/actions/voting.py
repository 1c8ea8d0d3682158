"""Accept, reject and undo. Sending the same request twice changes nothing."""

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.settling import lock_relations, settle
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.votes import Vote
from extraction.errors import UserError
from extraction.tiers import Claim


@transaction.atomic
def vote_on_evidence(
    user: User, evidence: Evidence, verdict: Verdict, *, override: bool = False
) -> Relation:
    relation = _lock(evidence.relation_id)
    evidence.refresh_from_db(fields=["is_active", "claim"])
    if not evidence.is_active:
        raise UserError("This sentence was withdrawn when its abstract was processed again.")
    if verdict == Verdict.ACCEPTED and evidence.claim != Claim.ASSERTED and not override:
        raise UserError(f"This sentence is {evidence.claim}; accepting it has to be confirmed.")
    latest = evidence.votes.standing().first()
    if not latest or (latest.user_id, latest.verdict) != (user.id, verdict):
        _cast(relation, Vote(user=user, relation=relation, evidence=evidence, verdict=verdict))
    return relation


@transaction.atomic
def reject_relation(user: User, relation_id: int, through: int) -> Relation:
    """`through` is the newest evidence that the curator was shown. No sentence gets a label."""
    relation = _lock(relation_id)
    if relation.status == Status.ACCEPTED:
        raise UserError("This relation has an accepted sentence. Reject that sentence first.")
    if not relation.evidence.filter(id=through).exists():
        raise UserError("The page is out of date. Reload it.")
    if through > relation.rejected_through:
        vote = Vote(user=user, relation=relation, through=through, verdict=Verdict.REJECTED)
        _cast(relation, vote)
    return relation


@transaction.atomic
def undo(user: User, vote: Vote) -> Relation:
    relation = _lock(vote.relation_id)
    if Vote.objects.standing().filter(id=vote.id, user=user).exists():
        _cast(
            relation, Vote(user=user, relation=relation, evidence_id=vote.evidence_id, undoes=vote)
        )
    return relation


def _lock(relation_id: int) -> Relation:
    if relations := lock_relations([relation_id]):
        return relations[0]
    raise UserError("This relation has been removed.")


def _cast(relation: Relation, vote: Vote) -> None:
    vote.save()
    standing = Vote.objects.standing().filter(relation=relation, evidence=vote.evidence_id).first()
    if vote.evidence_id:
        verdict = standing.verdict if standing else ""
        Evidence.objects.filter(id=vote.evidence_id).update(verdict=verdict)
    else:
        relation.rejected_through = standing.through if standing else 0
    settle([relation])
