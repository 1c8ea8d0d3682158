"""Orthologues and families: which proteins, and which relations, are shown together."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from curation.models.proteins import Protein
from curation.models.relations import Relation, Status
from curation.queries.plain_sql import rows_of
from extraction.proteins.families import clan_of, families_of, members_of

Item = TypeVar("Item")
Pair = tuple[str, str]  # of human keys, in order

_WITH_KEYS = """
    SELECT id FROM curation_protein WHERE key IN (SELECT json_array_elements_text(%s))
"""
_WITH_HUMAN_KEYS = _WITH_KEYS + "UNION" + _WITH_KEYS.replace("WHERE key", "WHERE orthologue")
_BETWEEN_CLANS = f"""
    SELECT DISTINCT rank, id, a_id, b_id, is_sample
    FROM json_to_recordset(%s) clans (ones bigint[], others bigint[]),
         LATERAL (SELECT * FROM curation_relation
                  WHERE a_id = ANY(ones) AND b_id = ANY(others) OFFSET 0) relation
    WHERE status <> '{Status.WITHDRAWN}' ORDER BY rank DESC, id
"""


def with_keys(keys: Iterable[str], *, orthologues: bool = False) -> QuerySet[Protein]:
    listed = json.dumps(list(keys))
    found = RawSQL(_WITH_HUMAN_KEYS, [listed] * 2) if orthologues else RawSQL(_WITH_KEYS, [listed])
    return Protein.objects.filter(id__in=found)


def with_kin(keys: Iterable[str]) -> QuerySet[Protein]:
    """These human proteins, their families and members, and the orthologues of them all."""
    kin = {one for key in keys for one in (key, *families_of(key), *members_of(key))}
    return with_keys(kin, orthologues=True)


def relatives_of(protein: Protein) -> list[Protein]:
    """Its families, members and orthologues that are in some relation."""
    key = human_key(protein)
    kin = Q(key__in=[key, *families_of(key), *members_of(key)]) | Q(orthologue=key)
    as_a, as_b = (Exists(Relation.objects.filter(**{side: OuterRef("id")})) for side in "ab")
    found = Protein.objects.filter(kin, as_a | as_b).exclude(id=protein.id)
    return list(found.order_by("taxon", "symbol"))


def human_key(protein: Protein) -> str:
    """Under which it meets its orthologues."""
    return protein.orthologue or protein.key


def human_keys(proteins: QuerySet[Protein]) -> dict[int, str]:
    rows = proteins.values_list("id", "key", "orthologue")
    return {number: orthologue or key for number, key, orthologue in rows}


def grouped(
    relations: Iterable[tuple[Item, int, int]], keys: Mapping[int, str]
) -> list[list[list[Item]]]:
    """Rows of orthologous relations, in groups of a family's row and the rows of its members.

    A relation is given with the ids of its proteins. Within a group the broadest row is first.
    Otherwise all keep the order in which they came.
    """
    rows: dict[Pair, list[Item]] = defaultdict(list)
    for item, a, b in relations:
        rows[_pair(keys[a], keys[b])].append(item)
    group_of = {pair: [pair] for pair in rows}
    for pair in rows:
        for broader in _broader(pair):
            if (other := group_of.get(broader)) and other is not group_of[pair]:
                other += group_of[pair]
                group_of |= dict.fromkeys(group_of[pair], other)
    groups: dict[Pair, list[Pair]] = defaultdict(list)
    for pair, group in group_of.items():
        groups[group[0]].append(pair)
    return [[rows[pair] for pair in sorted(group, key=_narrowness)] for group in groups.values()]


def kindred(ids: Collection[int]) -> list[list[list[tuple[int, int]]]]:
    """The groups of these relations, whatever the others' status. Each is a rank and an id."""
    sides = ("a__key", "a__orthologue", "b__key", "b__orthologue")
    pairs = {
        (clan_of(human_a or a), clan_of(human_b or b))
        for a, human_a, b, human_b in Relation.objects.filter(id__in=ids).values_list(*sides)
    }
    clans = {clan for pair in pairs for clan in pair}
    keys = human_keys(with_keys(set[str]().union(*clans), orthologues=True))
    stored = {clan: [number for number, key in keys.items() if key in clan] for clan in clans}
    sought = [
        {"ones": stored[one], "others": stored[other]}
        for one, other in pairs | {(other, one) for one, other in pairs}
    ]
    apart = defaultdict(list)  # samples never join real work
    for rank, number, a, b, is_sample in rows_of(_BETWEEN_CLANS, [json.dumps(sought)]):
        apart[is_sample].append(((rank, number), a, b))
    groups = (group for relations in apart.values() for group in grouped(relations, keys))
    return [group for group in groups if any(one in ids for row in group for _, one in row)]


def _pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def _broader(pair: Pair) -> Iterator[Pair]:
    """The pair itself too."""
    return (_pair(*keys) for keys in product(*((key, *families_of(key)) for key in pair)))


def _narrowness(pair: Pair) -> int:
    return -len(members_of(pair[0])) - len(members_of(pair[1]))
