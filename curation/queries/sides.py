"""Conditions on the two proteins of a relation."""

from collections.abc import Collection

from django.db.models import BooleanField, Q
from django.db.models.expressions import RawSQL

from curation.models.proteins import Protein
from curation.queries.plain_sql import ROW_BY_ROW, among, as_array, rows_of
from extraction.proteins.organisms import HUMAN

# The relations of so many proteins are looked up. For more, PostgreSQL would take longer over
# planning that than it takes to pass over the relations in their order.
FEW = 500
_MOST_GATHERED = 3000
# It reads only the index of pairs, where a plain condition would read each protein's relations.
_AMONG = f"""
    SELECT id FROM curation_relation JOIN (
        SELECT a_id, b_id FROM unnest(%(ids)s::bigint[]) listed,
             LATERAL (SELECT a_id, b_id FROM curation_relation WHERE a_id = listed OFFSET 0) own
        WHERE (b_id IN (SELECT unnest(%(ids)s::bigint[]))) IS TRUE LIMIT {_MOST_GATHERED + 1}
    ) pairs USING (a_id, b_id)
"""


def touching(ids: Collection[int]) -> Q:
    return _among("a", ids) | _among("b", ids)


def between(ones: Collection[int], others: Collection[int]) -> Q:
    if ones == others and len(ones) > FEW:
        found = rows_of(_AMONG, {"ids": as_array(ones)}, first=ROW_BY_ROW)
        if len(found) <= _MOST_GATHERED:  # too few to come across soon in the queue's order
            return Q(id__in=among(one for (one,) in found))
    forwards = _among("a", ones) & _among("b", others)
    return forwards if ones == others else forwards | (_among("a", others) & _among("b", ones))


def with_protein_of(taxon: int) -> Q:
    proteins = Protein.objects.filter(taxon=taxon).values_list("id", flat=True)
    if len(some := list(proteins[: FEW + 1])) <= FEW:
        return touching(some)
    if taxon != HUMAN.taxon:
        return Q(a__in=proteins) | Q(b__in=proteins)
    # Most relations pass, so asking about each is quicker than gathering all human proteins.
    is_human = f"(SELECT taxon FROM curation_protein WHERE id = {{}}_id) = {taxon:d}"
    return _where(f"({is_human.format('a')} OR {is_human.format('b')}) IS NOT FALSE")


def _among(side: str, ids: Collection[int]) -> Q:
    if len(ids) <= FEW:
        return _where(f"{side}_id = ANY(%s)", as_array(ids))
    # IS TRUE keeps it a test of each row. As a join it would gather all their relations first.
    return _where(f"({side}_id IN (SELECT unnest(%s::bigint[]))) IS TRUE", as_array(ids))


def _where(condition: str, *parameters: str) -> Q:
    return Q(RawSQL(condition, parameters, BooleanField()))
