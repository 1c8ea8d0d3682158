"""Accept, reject and undo. Sending the same request twice changes nothing."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Exists, Q

from curation.derived.relation_status import lock_relations, settle
from curation.evidence.relations import lock_corrections, recount
from curation.models.experiments import StoredExperiment
from curation.models.relations import CURATOR, Evidence, Kind, Pending, Relation, Status, Verdict
from curation.models.votes import Reason, Vote, VotedSentence
from curation.queries.history import own_vote
from curation.queries.teams import blind_since
from curation.review.sentences import sentence_with
from extraction.errors import UserError
from extraction.tiers import Claim


@dataclass(frozen=True)
class Extras:
    """What a vote may say besides its verdict."""

    reason: str = ""  # for rejecting
    note: str = ""
    kind: Kind | None = None  # when accepting
    experiments: list[StoredExperiment] | None = None  # that were on screen, when accepting
    edits_experiments: bool = False


NO_EXTRAS = Extras()
_JUDGE = """
    INSERT INTO curation_votedsentence (vote_id, counts_for_id, evidence_id)
    SELECT %s, %s, unnest(%s::bigint[])
"""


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
    said: dict[str, object] = {
        "verdict": verdict,
        "reason": extras.reason if verdict == Verdict.REJECTED else "",
        "note": extras.note,
        "is_ruling": is_ruling,
    }
    own = own_vote(user, evidence)
    if verdict == Verdict.ACCEPTED and extras.experiments is not None:
        said |= {"experiments": extras.experiments, "edits_experiments": extras.edits_experiments}
    is_same = own and all(getattr(own, name) == value for name, value in said.items())
    is_overruled = is_ruling and evidence.verdict != verdict
    is_overruled |= extras.edits_experiments and evidence.experiments not in (
        None,
        extras.experiments,
    )
    kind = extras.kind if verdict == Verdict.ACCEPTED and extras.kind != evidence.kind else None
    is_new_kind = kind and not (own and own.kind == kind and evidence.pending)
    if not is_same or is_overruled or is_new_kind:
        vote = Vote(user=user, relation=relation, evidence=evidence, kind=kind, **said)
        _cast(vote, [evidence.id])
    return relation


@transaction.atomic
def reject_relation(
    user: User,
    relation_id: int,
    through: int,
    *,
    sentences: int = 0,
    as_ruling: bool = False,
    paper_id: int | None = None,
) -> Relation:
    """No unread sentence gets a label.

    The curator was shown a relation of so many `sentences`, of which `through` was the newest.
    With `paper_id`, all of that is of this paper alone.
    """
    relation = _lock(relation_id)
    active = relation.evidence.filter(Q(paper=paper_id) if paper_id else Q(), is_active=True)
    is_accepted = (
        active.filter(verdict=Verdict.ACCEPTED).exists()
        if paper_id
        else relation.status == Status.ACCEPTED
    )
    if is_accepted:
        raise UserError("This relation has an accepted sentence. Reject that sentence first.")
    ids = set(active.filter(id__lte=through).values_list("id", flat=True))
    if through not in ids or 0 < sentences < len(ids):  # a correction has brought older ones
        raise UserError("The page is out of date. Reload it.")
    is_ruling = as_ruling and user.is_superuser and active.filter(pending=Pending.DISPUTED).exists()
    own = VotedSentence.objects.filter(counts_for=relation, vote__user=user).order_by("vote")
    on_pending = own.exclude(vote__evidence=None).exclude(evidence__pending="")
    latest = dict(on_pending.values_list("evidence", "vote__verdict"))
    if not is_ruling and Verdict.ACCEPTED in map(latest.get, ids):
        raise UserError("You have accepted one of its sentences. Reject that sentence first.")
    rejected = own.filter(vote__evidence=None).values_list("evidence", flat=True)
    if is_ruling or ids.difference(rejected, relation.rejected_together or ()):
        vote = Vote(
            user=user,
            relation=relation,
            verdict=Verdict.REJECTED,
            is_ruling=is_ruling,
            paper_id=paper_id,
        )
        _cast(vote, list(ids))
    return relation


@transaction.atomic
def undo(user: User, vote: Vote) -> Relation:
    """Returns the relation that holds its sentence now."""
    lock_corrections()  # or the sentences could move on while their relations are being locked
    holding = vote.sentences.values_list("evidence__relation", flat=True)
    relations = lock_relations(set(holding) or [vote.relation_id])
    if Vote.objects.standing().filter(id=vote.id, user=user).exists():
        Vote.objects.create(
            user=user,
            relation_id=vote.relation_id,
            evidence_id=vote.evidence_id,
            undoes=vote,
            is_blind=blind_since() is not None,
        )
        vote.sentences.all().delete()
        if vote.evidence_id:
            _after_undo(vote.evidence_id, vote.reason)
        settle(relations, [vote.evidence_id] if vote.evidence_id else [])
    return relations[0]


def _after_undo(evidence_id: int, reason: str) -> None:
    """A pair that a curator added lasts only while it has a vote of its own."""
    left = VotedSentence.objects.filter(evidence=evidence_id)
    added = Evidence.objects.filter(id=evidence_id, tier=CURATOR)
    unclaimed = added.exclude(Exists(left.exclude(vote__evidence=None)))
    is_withdrawn = unclaimed.update(is_active=False, is_set_aside=False)
    if is_withdrawn or reason == Reason.WRONG_PROTEIN:  # which held earlier votes back
        recount(left)


def _lock(relation_id: int) -> Relation:
    if relations := lock_relations([relation_id]):
        return relations[0]
    raise UserError("This relation has been removed.")


def _cast(vote: Vote, sentences: list[int]) -> None:
    vote.is_blind = not vote.is_ruling and blind_since() is not None
    vote.save()
    with connection.cursor() as cursor:
        cursor.execute(_JUDGE, [vote.id, vote.relation_id, sentences])
    settle([vote.relation])
