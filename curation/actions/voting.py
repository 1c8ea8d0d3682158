"""Accept, reject and undo. Sending the same request twice changes nothing."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.filing import lock_corrections
from curation.actions.settling import lock_relations, settle
from curation.models.relations import Evidence, Kind, Pending, Relation, Status, Verdict
from curation.models.votes import Vote
from curation.queries.history import own_vote
from curation.queries.sentences import sentence_with
from curation.queries.teams import blind_since
from extraction.errors import UserError
from extraction.tiers import Claim


@dataclass(frozen=True)
class Extras:
    """What a vote may say besides its verdict."""

    reason: str = ""  # for rejecting
    note: str = ""
    kind: Kind | None = None  # when accepting


NO_EXTRAS = Extras()


@transaction.atomic
def vote_on_evidence(
    user: User,
    evidence: Evidence,
    verdict: Verdict,
    extras: Extras = NO_EXTRAS,
    *,
    override: bool = False,
    shown: int = 0,
    as_ruling: bool = False,
) -> Relation:
    """`shown` is the relation under which the curator saw the sentence."""
    relation = _lock(shown or evidence.relation_id)
    evidence = sentence_with(evidence.id) or evidence  # as it is now that the lock is held
    if evidence.relation_id != relation.id:
        raise UserError("This sentence's proteins have just been corrected. Reload the page.")
    if not evidence.is_active:
        raise UserError("This sentence was withdrawn by a correction or a new extraction.")
    if verdict == Verdict.ACCEPTED and evidence.claim != Claim.ASSERTED and not override:
        raise UserError(f"This sentence is {evidence.claim}; accepting it has to be confirmed.")
    is_contested = evidence.is_ruled or evidence.pending == Pending.DISPUTED
    is_ruling = as_ruling and is_contested and user.is_superuser and verdict != Verdict.UNSURE
    if evidence.is_ruled and not is_ruling:
        raise UserError("An administrator has ruled on this sentence. Reload the page.")
    said = {
        "verdict": verdict,
        "reason": extras.reason if verdict == Verdict.REJECTED else "",
        "note": extras.note,
        "is_ruling": is_ruling,
    }
    own = own_vote(user, evidence)
    is_same = own and all(getattr(own, name) == value for name, value in said.items())
    is_overruled = is_ruling and evidence.verdict != verdict
    kind = extras.kind if verdict == Verdict.ACCEPTED and extras.kind != evidence.kind else None
    is_new_kind = kind and not (own and own.kind == kind and evidence.pending)
    if not is_same or is_overruled or is_new_kind:
        _cast(relation, Vote(user=user, relation=relation, evidence=evidence, kind=kind, **said))
    return relation


@transaction.atomic
def reject_relation(
    user: User, relation_id: int, through: int, *, as_ruling: bool = False
) -> Relation:
    """`through` is the newest evidence that the curator was shown. No unread one gets a label."""
    relation = _lock(relation_id)
    if relation.status == Status.ACCEPTED:
        raise UserError("This relation has an accepted sentence. Reject that sentence first.")
    if not relation.evidence.filter(position=through).exists():
        raise UserError("The page is out of date. Reload it.")
    is_ruling = as_ruling and relation.has_dispute and user.is_superuser
    own = Vote.objects.standing().filter(user=user)
    on_pending = own.filter(evidence__in=relation.evidence.exclude(pending=""))
    latest = dict(on_pending.reverse().values_list("evidence", "verdict"))
    if not is_ruling and Verdict.ACCEPTED in latest.values():
        raise UserError("You have accepted one of its sentences. Reject that sentence first.")
    is_repeat = own.filter(relation=relation, evidence=None, through__gte=through).exists()
    if is_ruling or (through > relation.rejected_through and not is_repeat):
        vote = Vote(user=user, relation=relation, through=through, verdict=Verdict.REJECTED)
        vote.is_ruling = is_ruling
        _cast(relation, vote)
    return relation


@transaction.atomic
def undo(user: User, vote: Vote) -> Relation:
    lock_corrections()  # or the sentence could move on while its relation is being locked
    sentence = sentence_with(vote.evidence_id) if vote.evidence_id else None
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
    vote.is_blind = not vote.is_ruling and blind_since() is not None
    vote.save()
    cast = vote.undoes or vote
    voted_on = [vote.evidence_id] if vote.evidence_id else []
    if not voted_on and (cast.is_blind or cast.is_ruling):  # it bears on other curators' votes
        with_votes = relation.evidence.filter(is_active=True, votes__isnull=False)
        voted_on = list(with_votes.values_list("id", flat=True))
    settle([relation], voted_on)
