"""Derives each relation's status, rank and figures from its evidence and votes."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import connection

from curation.actions.tallying import tally
from curation.actions.weighing import Ballot, weigh_votes
from curation.models.relations import WAITING_FOR_VOTES, Pending, Relation, Status, Verdict
from curation.queries.precompiled import Precompiled, among
from extraction.stack.confidence import Support
from extraction.tiers import LIKELY, Claim

_RANK_OFFSET = 50  # keeps ranks, which stand in URLs, above zero
_COPIED = ("papers", "sentences", "newest", "negated", "hedged")
_DERIVED = (*_COPIED, "status", "rank", "support", "rejected_through", "has_dispute", "done_by")
_LOCKED = Precompiled(
    Relation.objects.filter(among("id", "ids")).order_by("id").select_for_update(no_key=True)
)
# In SQL, because Django takes longer to build so many aggregates than PostgreSQL to run them.
_SENTENCES = f"""
    SELECT relation_id, paper_id, position, score,
           tier = '{LIKELY}' AS is_likely,
           verdict = '{Verdict.ACCEPTED}' AS is_accepted,
           verdict = '{Verdict.REJECTED}' AS is_rejected,
           claim = '{Claim.NEGATED}' AS is_negated,
           claim = '{Claim.HEDGED}' AS is_hedged,
           retracted.id IS NULL AS stands,
           retracted.id IS NULL AND claim = '{Claim.ASSERTED}' AS is_claiming,
           retracted.id IS NULL AND claim = '{Claim.ASSERTED}' AND verdict = '' AS is_unread
    FROM curation_evidence
    LEFT JOIN curation_paper retracted ON retracted.id = paper_id AND retracted.is_retracted
    WHERE is_active AND relation_id = ANY(%s)
    OFFSET 0  -- or each column is worked out anew wherever it is used
"""
_TOTALS = f"""
    SELECT relation_id, count(*) AS sentences, max(position) AS newest,
           count(*) FILTER (WHERE is_accepted) AS accepted,
           count(*) FILTER (WHERE is_rejected) AS rejected,
           count(*) FILTER (WHERE is_negated) AS negated,
           count(*) FILTER (WHERE is_hedged) AS hedged,
           coalesce(max(position) FILTER (WHERE is_unread AND NOT is_likely), 0) AS last_unread,
           coalesce(max(position) FILTER (WHERE is_unread AND is_likely), 0) AS last_likely,
           count(*) FILTER (WHERE is_claiming AND NOT is_likely) AS proposed,
           count(*) FILTER (WHERE stands AND is_accepted) AS confirmed,
           count(DISTINCT paper_id)
               FILTER (WHERE stands AND is_accepted OR is_unread AND NOT is_likely) AS papers,
           -- Votes do not change the rank, so that the queue holds still while it is worked on.
           coalesce(max(score) FILTER (WHERE is_claiming), 0) AS best,
           coalesce(avg(score) FILTER (WHERE is_claiming), 0) AS mean,
           count(*) FILTER (WHERE is_claiming) AS claims,
           count(DISTINCT paper_id) FILTER (WHERE is_claiming) AS claiming,
           count(DISTINCT paper_id) FILTER (WHERE stands AND is_negated) AS denying
    FROM ({_SENTENCES}) sentences GROUP BY relation_id
"""
_UNREAD = f"SELECT relation_id, position, is_likely FROM ({_SENTENCES}) sentences WHERE is_unread"
_STORE = f"""
    UPDATE curation_relation stored SET {", ".join(f"{name} = given.{name}" for name in _DERIVED)}
    FROM json_populate_recordset(NULL::curation_relation, %s) given
    WHERE stored.id = given.id AND stored.id = ANY(%s)
"""


def lock_relations(ids: Iterable[int]) -> list[Relation]:
    """Whoever changes evidence or votes takes this lock first, and calls `settle` last."""
    return _LOCKED.all(ids=list(ids))


def settle(relations: list[Relation], voted_on: Collection[int] = ()) -> None:
    """`voted_on` is the evidence whose votes have just changed."""
    ballots = weigh_votes(relations, voted_on)
    by_relation = _totals(relations)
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
        relation.support = list(support)
        relation.rank = round(1000 * (support.log_odds() + _RANK_OFFSET))
        if row["accepted"] or row["rejected"] or relation.rejected_through or any(pending):
            voted.append(relation)
    _note_who_is_done(relations, ballots)
    _store(relations)
    tally(relations, voted)


def _totals(relations: list[Relation]) -> dict[int, Mapping[str, Any]]:
    with connection.cursor() as cursor:
        cursor.execute(_TOTALS, [[relation.id for relation in relations]])
        names = [column.name for column in cursor.description]
        return {row[0]: dict(zip(names, row, strict=True)) for row in cursor.fetchall()}


def _store(relations: list[Relation]) -> None:
    """Many times faster than `bulk_update`."""
    rows = [{name: getattr(one, name) for name in ("id", *_DERIVED)} for one in relations]
    with connection.cursor() as cursor:
        cursor.execute(_STORE, [json.dumps(rows), [one.id for one in relations]])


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
    likely = {one.id for one in begun if one.status == Status.LIKELY}
    positions = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(_UNREAD, [[relation.id for relation in begun]])
        for relation_id, position, is_likely in cursor.fetchall():
            if not is_likely or relation_id in likely:
                positions[relation_id].append(position)
    for relation in begun:
        ballot = ballots[relation.id]
        unread = [one for one in positions[relation.id] if one > relation.rejected_through]
        relation.done_by = [user for user in ballot.voters if ballot.is_done(user, unread)] or None
