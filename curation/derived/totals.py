"""Keeps the running totals of the votes, so that no page has to count them all."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db import connection
from django.db.models import Count, Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from curation.models.relations import CURATOR, Evidence, Relation, Status, Verdict
from curation.models.votes import Facet, RelationFigures
from curation.queries.precision import LARGEST_SIZE
from extraction.tiers import Claim
from extraction.tiers.catalogue import LIKELY

_VERDICT_COUNTS = {
    verdict.value: Count("id", filter=Q(verdict=verdict))
    for verdict in (Verdict.ACCEPTED, Verdict.REJECTED)
}
_GROUPED = (
    Evidence.objects.filter(~Q(tier=CURATOR), is_active=True)
    .annotate(found_type=Coalesce(KT("found_kind__type"), "type", output_field=TextField()))
    .values("relation", "finder", "tier", "is_likely", "found_type", "claim", "blind_accepts")
    .annotate(**_VERDICT_COUNTS, sentences=Count("id"))
)
_KEY, _COUNTS = "is_sample, facet, name", '"right", wrong, accepted, rejected'
_SUMS = 'sum("right"), sum(wrong), sum(accepted), sum(rejected)'
# Only the totals that nobody else is merging are merged, so this never waits for a lock.
_REPLACE_FIGURES = f"""
    WITH removed AS (
        DELETE FROM curation_relationfigures WHERE relation_id = ANY(%s)
        RETURNING {_KEY}, -"right", -wrong, -accepted, -rejected
    ), added AS (
        INSERT INTO curation_relationfigures (relation_id, {_KEY}, {_COUNTS})
        SELECT relation_id, {_KEY}, {_COUNTS}
        FROM json_populate_recordset(NULL::curation_relationfigures, %s)
        RETURNING {_KEY}, {_COUNTS}
    ), changes AS (
        TABLE added UNION ALL TABLE removed
    ), merged AS (
        DELETE FROM curation_total WHERE id IN (
            SELECT id FROM curation_total WHERE ({_KEY}) IN (SELECT {_KEY} FROM changes)
            FOR UPDATE SKIP LOCKED
        )
        RETURNING {_KEY}, {_COUNTS}
    )
    INSERT INTO curation_total ({_KEY}, {_COUNTS})
    SELECT {_KEY}, {_SUMS} FROM (TABLE changes UNION ALL TABLE merged) parts
    GROUP BY {_KEY} HAVING ({_SUMS}) <> (0, 0, 0, 0)
"""


def tally(relations: list[Relation], voted: list[Relation]) -> None:
    """`voted` are those of the locked and settled `relations` that have votes."""
    figures = json.dumps(list(_figures(voted))) if voted else "[]"
    with connection.cursor() as cursor:
        cursor.execute(_REPLACE_FIGURES, [[relation.id for relation in relations], figures])


def _figures(relations: list[Relation]) -> Iterator[dict[str, Any]]:
    """The fields of each `RelationFigures`."""
    by_id = {relation.id: relation for relation in relations}
    rows: Iterable[Mapping[str, Any]] = _GROUPED.filter(relation__in=by_id)
    groups: dict[tuple[int, Facet, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        names = {Facet.FINDER: row["finder"], Facet.TIER: row["tier"], Facet.SIZE: ""}
        names[Facet.TYPE] = row["found_type"]
        if row["claim"] != Claim.ASSERTED:  # nothing was proposed, so nothing is right or wrong
            names = {}
        elif row["is_likely"]:  # it has a record of its own, and no part in the queue's
            names = {Facet.FINDER: row["finder"], Facet.TIER: LIKELY}
        for facet, name in {**names, Facet.BLIND_ACCEPTS: row["blind_accepts"]}.items():
            if name is not None:
                counts = {column: row[column] for column in (*_VERDICT_COUNTS, "sentences")}
                groups[row["relation"], facet, str(name)].update(counts)
    for (relation_id, facet, name), group in groups.items():
        relation = by_id[relation_id]
        yield {
            "relation_id": relation_id,
            "is_sample": relation.is_sample,
            "facet": facet,
            "name": str(min(group["sentences"], LARGEST_SIZE)) if facet == Facet.SIZE else name,
            **dict(zip(RelationFigures.COUNTS, _counts(relation, facet, group), strict=True)),
        }


def _counts(relation: Relation, facet: Facet, group: Counter[str]) -> tuple[int, int, int, int]:
    accepted, rejected, sentences = group["accepted"], group["rejected"], group["sentences"]
    if facet == Facet.BLIND_ACCEPTS:  # every sentence counts here, whatever became of it
        return 0, 0, sentences, 0
    is_right, is_wrong = relation.status == Status.ACCEPTED, relation.status == Status.REJECTED
    if facet != Facet.SIZE:
        is_right, is_wrong = accepted > 0, is_wrong or rejected == sentences
    return int(is_right), int(is_wrong), accepted, rejected
