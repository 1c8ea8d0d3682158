"""Keeps the running totals of the votes, so that no page has to count them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Count, Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from curation.models.relations import FOUND, Evidence, Relation, Status, Verdict
from curation.models.votes import Facet, Figures, Share, Total
from curation.queries.precision import LARGEST_SIZE
from extraction.tiers import LIKELY

_VERDICT_COUNTS = {
    verdict.value: Count("id", filter=Q(verdict=verdict))
    for verdict in (Verdict.ACCEPTED, Verdict.REJECTED)
}
_GROUPED = (
    Evidence.objects.filter(FOUND)
    .annotate(found_type=Coalesce(KT("found_kind__type"), "type", output_field=TextField()))
    .values("relation", "finder", "tier", "found_type", "blind_accepts")
    .annotate(**_VERDICT_COUNTS, sentences=Count("id"))
)
_Key = tuple[bool, str, str]


def tally(relations: list[Relation], voted: list[Relation]) -> None:
    """`voted` are those of the locked and settled `relations` that have votes."""
    stored = Share.objects.filter(relation__in=relations)
    old, new = list(stored), list(_shares(voted))
    if old:
        stored.delete()
    Share.objects.bulk_create(new)
    changes: dict[_Key, Counter[str]] = defaultdict(Counter)
    _add(changes, new)
    _add(changes, old, sign=-1)
    if changes := {key: change for key, change in changes.items() if any(change.values())}:
        _update_totals(changes)


def _shares(relations: list[Relation]) -> Iterator[Share]:
    rows: Iterable[Mapping[str, Any]] = _GROUPED.filter(relation__in=relations)
    groups: dict[tuple[int, Facet, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        names = {Facet.FINDER: row["finder"], Facet.TIER: row["tier"], Facet.SIZE: ""}
        names |= {Facet.TYPE: row["found_type"], Facet.BLIND_ACCEPTS: row["blind_accepts"]}
        if row["tier"] == LIKELY:  # it has a record of its own, and no part in the queue's
            del names[Facet.SIZE], names[Facet.TYPE]
        for facet, name in names.items():
            if name is not None:
                counts = {column: row[column] for column in (*_VERDICT_COUNTS, "sentences")}
                groups[row["relation"], facet, str(name)].update(counts)
    by_id = {relation.id: relation for relation in relations}
    for (relation_id, facet, name), group in groups.items():
        yield _share(by_id[relation_id], facet, name, group)


def _share(relation: Relation, facet: Facet, name: str, group: Counter[str]) -> Share:
    share = Share(relation=relation, is_sample=relation.is_sample, facet=facet, name=name)
    if facet == Facet.BLIND_ACCEPTS:  # every sentence counts here, whatever became of it
        share.accepted = group["sentences"]
        return share
    share.accepted, share.rejected = group["accepted"], group["rejected"]
    share.wrong = int(relation.status == Status.REJECTED)
    if facet == Facet.SIZE:
        share.name = str(min(group["sentences"], LARGEST_SIZE))
        share.right = int(relation.status == Status.ACCEPTED)
    else:
        share.right = int(share.accepted > 0)
        share.wrong |= share.rejected == group["sentences"]
    return share


def _update_totals(changes: dict[_Key, Counter[str]]) -> None:
    """Merges the rows that nobody else is merging, and so never waits for a lock."""
    free = Total.objects.filter(name__in={name for *_, name in changes})
    merged = [one for one in free.select_for_update(skip_locked=True) if _key(one) in changes]
    _add(changes, merged)
    Total.objects.filter(id__in=[one.id for one in merged]).delete()
    Total.objects.bulk_create(
        Total(is_sample=is_sample, facet=facet, name=name, **counts)
        for (is_sample, facet, name), counts in changes.items()
        if any(counts.values())
    )


def _add(sums: dict[_Key, Counter[str]], rows: Iterable[Figures], sign: int = 1) -> None:
    for row in rows:
        sums[_key(row)].update({name: sign * getattr(row, name) for name in row.COUNTS})


def _key(row: Figures) -> _Key:
    return row.is_sample, row.facet, row.name
