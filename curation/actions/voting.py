"""Accept, reject and undo. Sending the same request twice changes nothing."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from curation.actions.filing import lock_corrections
from curation.actions.settling import lock_relations, settle
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.votes import Vote
from extraction.errors import UserError
from extraction.tiers import Claim


@transaction.atomic
def vote_on_evidence(
    user: User, evidence: Evidence, verdict: Verdict, *, override: bool = False, shown: int = 0
) -> Relation:
    """`shown` is the relation under which the curator saw the sentence."""
    relation = _lock(shown or evidence.relation_id)
    evidence.refresh_from_db(fields=["is_active", "claim", "relation"])
    if evidence.relation_id != relation.id:
        raise UserError("This sentence's proteins have just been corrected. Reload the page.")
    if not evidence.is_active:
        raise UserError("This sentence was withdrawn by a correction or a new extraction.")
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
    if not relation.evidence.filter(position=through).exists():
        raise UserError("The page is out of date. Reload it.")
    if through > relation.rejected_through:
        vote = Vote(user=user, relation=relation, through=through, verdict=Verdict.REJECTED)
        _cast(relation, vote)
    return relation


@transaction.atomic
def undo(user: User, vote: Vote) -> Relation:
    lock_corrections()  # or the sentence could move on while its relation is being locked
    sentence = Evidence.objects.filter(id=vote.evidence_id or 0).first()
    relation = _lock(sentence.relation_id if sentence else vote.relation_id)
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
    on = Q(evidence=vote.evidence_id) if vote.evidence_id else Q(relation=relation, evidence=None)
    standing = Vote.objects.standing().filter(on).first()
    if vote.evidence_id:
        verdict = standing.verdict if standing else ""
        Evidence.objects.filter(id=vote.evidence_id).update(verdict=verdict)
    else:
        relation.rejected_through = standing.through if standing else 0
    settle([relation])
