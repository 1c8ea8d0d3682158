"""Derives each relation's status, rank and figures from its evidence and votes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Avg, Count, Max, Q

from curation.actions.tallying import VERDICT_COUNTS, tally
from curation.actions.weighing import Ballot, weigh_votes
from curation.models.papers import Paper
from curation.models.relations import (
    WAITING_FOR_VOTES,
    Evidence,
    Pending,
    Relation,
    Status,
    Verdict,
)
from extraction.stack.confidence import Support
from extraction.tiers import LIKELY, Claim

_ASSERTED = Q(claim=Claim.ASSERTED)
_STANDS = ~Q(paper__in=Paper.objects.filter(is_retracted=True))
_UNREAD = _ASSERTED & Q(verdict="") & _STANDS
_CLAIMING, _IS_LIKELY = _ASSERTED & _STANDS, Q(tier=LIKELY)
_CONFIRMED = Q(verdict=Verdict.ACCEPTED) & _STANDS
_RANK_OFFSET = 50  # keeps ranks, which stand in URLs, above zero
_COPIED = ("papers", "sentences", "newest", "negated", "hedged")


def lock_relations(ids: Iterable[int]) -> list[Relation]:
    """Whoever changes evidence or votes takes this lock first, and calls `settle` last."""
    return list(Relation.objects.filter(id__in=ids).order_by("id").select_for_update(no_key=True))


def settle(relations: list[Relation], voted_on: Collection[int] = ()) -> None:
    """`voted_on` is the evidence whose votes have just changed."""
    ballots = weigh_votes(relations, voted_on)
    evidence = Evidence.objects.filter(relation__in=relations, is_active=True)
    totals = evidence.values("relation").annotate(
        **VERDICT_COUNTS,
        sentences=Count("id"),
        newest=Max("position"),
        negated=Count("id", filter=Q(claim=Claim.NEGATED)),
        hedged=Count("id", filter=Q(claim=Claim.HEDGED)),
        last_unread=Max("position", filter=_UNREAD & ~_IS_LIKELY, default=0),
        last_likely=Max("position", filter=_UNREAD & _IS_LIKELY, default=0),
        proposed=Count("id", filter=_CLAIMING & ~_IS_LIKELY),
        confirmed=Count("id", filter=_CONFIRMED),
        papers=Count("paper", filter=_CONFIRMED | (_UNREAD & ~_IS_LIKELY), distinct=True),
        # Votes do not change the rank, so that the queue holds still while it is worked through.
        best=Max("score", filter=_CLAIMING, default=0),
        mean=Avg("score", filter=_CLAIMING, default=0),
        claims=Count("id", filter=_CLAIMING),
        claiming=Count("paper", filter=_CLAIMING, distinct=True),
        denying=Count("paper", filter=Q(claim=Claim.NEGATED) & _STANDS, distinct=True),
    )
    by_relation: dict[int, Mapping[str, Any]] = {row["relation"]: row for row in totals}
    voted = []
    for relation in relations:
        row, ballot = by_relation.get(relation.id) or defaultdict(int), ballots[relation.id]
        pending = {sentence.pending for sentence in ballot.on}
        for name in _COPIED:
            setattr(relation, name, row[name])
        relation.rejected_through = ballot.rejected_through
        relation.has_dispute = Pending.DISPUTED in pending
        relation.status = _status(row, pending, relation.rejected_through)
        support = Support(
            *(row[name] for name in ("best", "mean", "claims", "claiming", "denying"))
        )
        relation.support, relation.rank = (
            list(support),
            round(1000 * (support.log_odds() + _RANK_OFFSET)),
        )
        if row["accepted"] or row["rejected"] or relation.rejected_through or any(pending):
            voted.append(relation)
    _note_who_is_done(relations, ballots)
    Relation.objects.bulk_create(  # an upsert is many times faster than bulk_update
        relations,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[
            *_COPIED,
            "status",
            "rank",
            "support",
            "rejected_through",
            "has_dispute",
            "done_by",
        ],
    )
    tally(relations, voted)


def _status(row: Mapping[str, int], pending: set[str], rejected_through: int) -> Status:
    if not row["sentences"]:
        return Status.WITHDRAWN
    if row["confirmed"]:
        return Status.ACCEPTED
    if Pending.DISPUTED in pending:
        return Status.DISPUTED
    if row["last_unread"] > rejected_through or Pending.ACCEPTED_ONCE in pending:
        return Status.OPEN
    if row["last_likely"] > rejected_through and not row["proposed"]:
        return Status.LIKELY
    if row["accepted"]:  # only in retracted papers, so with no paper to support it
        return Status.ACCEPTED
    return Status.REJECTED if row["rejected"] or rejected_through else Status.UNSUPPORTED


def _note_who_is_done(relations: list[Relation], ballots: Mapping[int, Ballot]) -> None:
    for relation in relations:
        relation.done_by = None
    begun = [one for one in relations if one.status in WAITING_FOR_VOTES and ballots[one.id].voters]
    if not begun:
        return
    likely = [one for one in begun if one.status == Status.LIKELY]
    to_read = _UNREAD & (~_IS_LIKELY | Q(relation__in=likely))
    sentences = Evidence.objects.filter(to_read, relation__in=begun, is_active=True)
    positions = defaultdict(list)
    for relation_id, position in sentences.values_list("relation", "position"):
        positions[relation_id].append(position)
    for relation in begun:
        ballot = ballots[relation.id]
        unread = [one for one in positions[relation.id] if one > relation.rejected_through]
        relation.done_by = [user for user in ballot.voters if ballot.is_done(user, unread)] or None
