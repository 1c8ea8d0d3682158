"""Decides which relation evidence belongs to: the pipeline's reading, then the corrections."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import NamedTuple

from django.db import connection

from curation.models.proteins import Correction, Protein
from curation.models.relations import Evidence, Status
from extraction.proteins import identity
from extraction.proteins.organisms import HUMAN

_PAIRS = "unnest(%s::bigint[], %s::bigint[], %s::boolean[]) AS pairs (a_id, b_id, is_sample)"
_ADD_RELATIONS = f"""
    INSERT INTO curation_relation
        (a_id, b_id, is_sample, status, rank, papers, sentences, rejected_through)
    SELECT *, '{Status.OPEN}', 0, 0, 0, 0 FROM {_PAIRS} ON CONFLICT DO NOTHING
"""
_FIND_RELATIONS = f"""
    SELECT id, a_id, b_id, is_sample FROM curation_relation
    JOIN {_PAIRS} USING (a_id, b_id, is_sample)
"""


class Filing(NamedTuple):
    relation_id: int
    is_swapped: bool  # the evidence's `a` is that relation's `b`
    is_set_aside: bool  # a side is no protein, or both are the same
    is_as_found: bool


def lock_corrections(*, to_change: bool = False) -> None:
    """Until the commit, so that no evidence is filed by corrections that are out of date."""
    mode = "SHARE ROW EXCLUSIVE" if to_change else "SHARE"
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {Correction._meta.db_table} IN {mode} MODE")


def stored_proteins(proteins: Iterable[identity.Protein]) -> dict[str, Protein]:
    """Inserts in sorted order, so that two workers cannot each wait for the other."""
    by_key = {protein.key: protein for protein in reversed(list(proteins))}
    stored = Protein.objects.in_bulk(by_key, field_name="key")
    missing = sorted(by_key.keys() - stored.keys())
    Protein.objects.bulk_create(
        (Protein(**asdict(by_key[key])) for key in missing), ignore_conflicts=True
    )
    return stored | Protein.objects.in_bulk(missing, field_name="key")


def filings(rows: Collection[Evidence]) -> list[Filing]:
    """Makes the relations that are missing. The rows need their paper and found proteins."""
    corrections = _Corrections({s for row in rows for s in (row.a_spelling, row.b_spelling)})
    decided = []
    for row in rows:
        a = corrections.meaning(row, row.a_spelling, row.a_found)
        b = corrections.meaning(row, row.b_spelling, row.b_found)
        is_set_aside = not a or not b or a == b
        if not a or not b or a == b:
            a, b = row.a_found, row.b_found
        first, second = sorted((a, b), key=lambda protein: protein.key)
        is_as_found = {a, b} == {row.a_found, row.b_found}
        decided.append(
            ((first.id, second.id, row.paper.is_sample), a != first, is_set_aside, is_as_found)
        )
    relations = _relation_ids({pair for pair, *_ in decided})
    return [Filing(relations[pair], *flags) for pair, *flags in decided]


class _Corrections:
    def __init__(self, spellings: set[str]) -> None:
        self._in_paper: dict[tuple[str, int], Correction] = {}
        self._everywhere: dict[tuple[str, bool], list[Correction]] = defaultdict(list)
        standing = Correction.objects.filter(spelling__in=spellings, undone_by=None)
        for one in standing.select_related("paper", "found", "protein").order_by("id"):
            self._in_paper[one.spelling, one.paper_id] = one
            if one.is_everywhere:
                self._everywhere[one.spelling, one.paper.is_sample].append(one)

    def meaning(self, row: Evidence, spelling: str, found: Protein) -> Protein | None:
        """A paper's own correction comes first. Of those for everywhere, the newest counts."""
        own = self._in_paper.get((spelling, row.paper_id))
        if own and not own.is_everywhere:
            return own.protein
        for one in reversed(self._everywhere.get((spelling, row.paper.is_sample), ())):
            # What "Rad52" means in humans says nothing of yeast's.
            if not one.protein or _taxon(one.found) == _taxon(found):
                return one.protein
        return found


def _taxon(protein: Protein) -> int:
    return protein.taxon or HUMAN.taxon


def _relation_ids(pairs: set[tuple[int, int, bool]]) -> dict[tuple[int, int, bool], int]:
    if not pairs:
        return {}
    columns = [list(column) for column in zip(*sorted(pairs), strict=True)]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_RELATIONS, columns)
        cursor.execute(_FIND_RELATIONS, columns)
        return {row[1:]: row[0] for row in cursor.fetchall()}
