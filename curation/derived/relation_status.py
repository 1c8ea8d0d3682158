"""Derives each relation's status, rank and figures from its evidence and votes."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import connection, transaction

from curation.derived.totals import tally
from curation.derived.verdicts import Ballot, weigh_votes
from curation.models.relations import WITHOUT_VERDICT, Pending, Relation, Status, Verdict
from extraction.batching import in_batches
from extraction.tiers import Claim
from extraction.tiers.learned.confidence import Support

_RANK_OFFSET = 50  # keeps ranks, which stand in URLs, above zero
_COPIED = ("sentences", "newest", "negated", "hedged")
_DERIVED = (
    *_COPIED,
    "papers",
    "status",
    "rank",
    "support",
    "rejected_together",
    "has_dispute",
    "done_by",
)
# In SQL, because Django takes longer to build so many aggregates than PostgreSQL to run them.
_SENTENCES = f"""
    SELECT evidence.id, relation_id, paper_id, score, is_likely, blind_accepts,
           verdict = '{Verdict.ACCEPTED}' AS is_accepted,
           verdict = '{Verdict.REJECTED}' AS is_rejected,
           claim = '{Claim.NEGATED}' AS is_negated,
           claim = '{Claim.HEDGED}' AS is_hedged,
           retracted.id IS NULL AS stands,
           retracted.id IS NULL AND claim = '{Claim.ASSERTED}' AS is_claiming,
           retracted.id IS NULL AND claim = '{Claim.ASSERTED}' AND verdict = '' AS is_unread
    FROM curation_evidence evidence
    LEFT JOIN curation_paper retracted ON retracted.id = paper_id AND retracted.is_retracted
    WHERE is_active AND relation_id = ANY(%s)
    OFFSET 0  -- or each column is worked out anew wherever it is used
"""
_TOTALS = f"""
    SELECT relation_id, count(*) AS sentences, max(id) AS newest, count(blind_accepts) AS blind,
           count(*) FILTER (WHERE is_accepted) AS accepted,
           count(*) FILTER (WHERE is_rejected) AS rejected,
           count(*) FILTER (WHERE is_negated) AS negated,
           count(*) FILTER (WHERE is_hedged) AS hedged,
           array_agg(id) FILTER (WHERE is_unread AND NOT is_likely) AS unread,
           array_agg(id) FILTER (WHERE is_unread AND is_likely) AS unread_likely,
           count(*) FILTER (WHERE is_claiming AND NOT is_likely) AS proposed,
           array_agg(paper_id) FILTER (WHERE stands AND is_accepted) AS confirming,
           array_agg(paper_id) FILTER (WHERE is_unread AND NOT is_likely) AS papers_of_unread,
           -- Votes do not change the rank, so that the queue holds still while it is worked on.
           array_agg(score) FILTER (WHERE is_claiming) AS scores,
           array_agg(paper_id) FILTER (WHERE is_claiming) AS claiming,
           array_agg(paper_id) FILTER (WHERE stands AND is_negated) AS denying
    FROM ({_SENTENCES}) sentences GROUP BY relation_id
"""
_STORE = f"""
    UPDATE curation_relation stored SET {", ".join(f"{name} = given.{name}" for name in _DERIVED)}
    FROM json_populate_recordset(NULL::curation_relation, %s) given
    WHERE stored.id = given.id AND stored.id = ANY(%s)
"""


def lock_relations(ids: Iterable[int]) -> list[Relation]:
    """Whoever changes evidence or votes takes this lock first, and calls `settle` last."""
    return list(
        Relation.objects.filter(id__in=list(ids)).order_by("id").select_for_update(no_key=True)
    )


def settle(relations: list[Relation], changed: Collection[int] = ()) -> None:
    """`changed` is the evidence that may have lost a vote."""
    ballots = weigh_votes(relations, changed)
    by_relation = _totals(relations)
    voted = []
    for relation in relations:
        row, ballot = by_relation.get(relation.id) or defaultdict(int), ballots[relation.id]
        for name in _COPIED:
            setattr(relation, name, row[name])
        relation.rejected_together = sorted(ballot.rejected_together) or None
        relation.papers = len(_supporting_papers(row, ballot))
        relation.has_dispute = any(one.pending == Pending.DISPUTED for one in ballot.on)
        relation.status, unread = _status(row, ballot, relation.has_dispute)
        is_open = relation.status in WITHOUT_VERDICT
        relation.done_by = (is_open and ballot.done_by(unread)) or None
        support = Support.of(*(row[name] or () for name in ("scores", "claiming", "denying")))
        relation.support = list(support)
        relation.rank = round(1000 * (support.log_odds() + _RANK_OFFSET))
        if ballot.on or ballot.whole or row["blind"]:  # blind votes count even once they lapse
            voted.append(relation)
    _store(relations)
    tally(relations, voted)


def settle_in_batches(ids: Iterable[int]) -> None:
    for batch in in_batches(sorted(ids), 500):
        with transaction.atomic():
            settle(lock_relations(batch))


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


def _supporting_papers(row: Mapping[str, Any], ballot: Ballot) -> set[int]:
    unread = zip(row["unread"] or (), row["papers_of_unread"] or (), strict=True)
    standing = {paper for sentence, paper in unread if sentence not in ballot.rejected_together}
    return standing.union(row["confirming"] or ())


def _status(row: Mapping[str, Any], ballot: Ballot, has_dispute: bool) -> tuple[Status, set[int]]:
    """With the sentences that keep it open. A first vote leaves its sentence in the same tab."""
    closed = ballot.rejected_together - ballot.voted_once
    unread, likely = (set(row[name] or ()) - closed for name in ("unread", "unread_likely"))
    if not row["sentences"]:
        return Status.WITHDRAWN, set()
    if row["confirming"] or has_dispute:
        return Status.ACCEPTED if row["confirming"] else Status.DISPUTED, set()
    if unread:
        return Status.OPEN, unread
    if likely := likely & ballot.voted_once if row["proposed"] else likely:
        return Status.LIKELY, likely
    if ballot.voted_once:  # negated, hedged or retracted
        return Status.UNSUPPORTED, set()
    if row["accepted"]:  # only in retracted papers, so with no paper to support it
        return Status.ACCEPTED, set()
    is_rejected = row["rejected"] or ballot.rejected_together
    return Status.REJECTED if is_rejected else Status.UNSUPPORTED, set()
