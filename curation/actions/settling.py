"""Derives each relation's status, rank and tallies from its evidence and votes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Count, Max, Q

from curation.models.papers import Paper
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.votes import Tally
from extraction.tiers import Claim

_ASSERTED = Q(claim=Claim.ASSERTED)
_STANDS = ~Q(paper__in=Paper.objects.filter(is_retracted=True))
_UNREAD = _ASSERTED & Q(verdict="") & _STANDS
_CONFIRMED = Q(verdict=Verdict.ACCEPTED) & _STANDS
_VERDICT_COUNTS = {verdict: Count("id", filter=Q(verdict=verdict)) for verdict in Verdict.values}


def lock_relations(ids: Iterable[int]) -> list[Relation]:
    """Whoever changes evidence or votes takes this lock first, and calls `settle` last."""
    return list(Relation.objects.filter(id__in=ids).order_by("id").select_for_update(no_key=True))


def settle(relations: list[Relation]) -> None:
    evidence = Evidence.objects.filter(relation__in=relations, is_active=True)
    totals = evidence.values("relation").annotate(
        **_VERDICT_COUNTS,
        sentences=Count("id"),
        last_unread=Max("position", filter=_UNREAD, default=0),
        confirmed=Count("id", filter=_CONFIRMED),
        papers=Count("paper", filter=_CONFIRMED | _UNREAD, distinct=True),
        # Votes do not change the rank, so that the queue holds still while it is worked through.
        claiming=Count("paper", filter=_ASSERTED & _STANDS, distinct=True),
        best=Max("score"),
    )
    by_relation: dict[int, Mapping[str, Any]] = {row["relation"]: row for row in totals}
    voted = []
    for relation in relations:
        row = by_relation.get(relation.id) or defaultdict(int)
        relation.status = _status(row, relation.rejected_through)
        relation.papers, relation.sentences = row["papers"], row["sentences"]
        relation.rank = row["claiming"] * 1000 + round(row["best"] * 999)
        if row["accepted"] or row["rejected"] or relation.rejected_through:
            voted.append(relation)
    Relation.objects.bulk_create(  # an upsert is many times faster than bulk_update
        relations,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["status", "papers", "sentences", "rank", "rejected_through"],
    )
    Tally.objects.filter(relation__in=relations).delete()
    Tally.objects.bulk_create(_tallies(voted))


def _status(row: Mapping[str, int], rejected_through: int) -> Status:
    if not row["sentences"]:
        return Status.WITHDRAWN
    if row["last_unread"] > rejected_through and not row["confirmed"]:
        return Status.OPEN
    if row["accepted"]:  # if only in retracted papers, then with no paper to support it
        return Status.ACCEPTED
    return Status.REJECTED if row["rejected"] or rejected_through else Status.UNSUPPORTED


def _tallies(relations: list[Relation]) -> Iterator[Tally]:
    """Negated and hedged sentences were never offered as interactions, so they do not count."""
    rows: Iterable[Mapping[str, Any]] = (
        Evidence.objects.filter(_ASSERTED, relation__in=relations, is_active=True)
        .values("relation", "finder")
        .annotate(**_VERDICT_COUNTS, sentences=Count("id"))
    )
    by_id = {relation.id: relation for relation in relations}
    overall: dict[int, Tally] = {}
    for row in rows:
        relation = by_id[row["relation"]]
        is_wrong = relation.status == Status.REJECTED or row["rejected"] == row["sentences"]
        yield Tally(
            relation=relation,
            is_sample=relation.is_sample,
            finder=row["finder"],
            accepted=row["accepted"],
            rejected=row["rejected"],
            is_right=True if row["accepted"] else False if is_wrong else None,
        )
        total = overall.setdefault(relation.id, _empty_overall_tally(relation))
        total.accepted += row["accepted"]
        total.rejected += row["rejected"]
    yield from overall.values()


def _empty_overall_tally(relation: Relation) -> Tally:
    is_right = None if relation.status == Status.OPEN else relation.status == Status.ACCEPTED
    return Tally(
        relation=relation,
        is_sample=relation.is_sample,
        finder="",
        accepted=0,
        rejected=0,
        is_right=is_right,
    )
