"""Corrects what a name means, and regroups its evidence. Votes stay with their sentences."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, F, Q, Value, When
from django.db.models.expressions import RawSQL

from curation.actions.filing import Filing, filings, lock_corrections, stored_proteins
from curation.actions.settling import lock_relations, settle
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, SIDE_FIELDS, Evidence
from extraction.proteins import identity

_SWAPPED = {
    **{f"a_{field}": F(f"b_{field}") for field in SIDE_FIELDS},
    **{f"b_{field}": F(f"a_{field}") for field in SIDE_FIELDS},
    "agent": Case(
        When(agent="a", then=Value("b")), When(agent="b", then=Value("a")), default=Value("")
    ),
}
_NEXT_ID = RawSQL(f"nextval(pg_get_serial_sequence('{Evidence._meta.db_table}', 'id'))", ())


@transaction.atomic
def correct(
    user: User,
    evidence: Evidence,
    side: str,
    protein: identity.Protein | None,
    *,
    everywhere: bool = False,
) -> Correction:
    """`side` is "a" or "b". Without a `protein`, the name is not one."""
    lock_corrections(to_change=True)
    name = evidence.side(side)
    said = {
        "user": user,
        "paper_id": evidence.paper_id,
        "spelling": name.spelling,
        "is_everywhere": everywhere,
        "protein": stored_proteins([protein])[protein.key] if protein else None,
    }
    latest = Correction.objects.filter(spelling=name.spelling, undone_by=None).order_by("id").last()
    if latest and all(getattr(latest, field) == value for field, value in said.items()):
        return latest
    correction = Correction.objects.create(**said, name=name.name, found_id=name.found_id)
    _regroup(correction)
    return correction


@transaction.atomic
def undo_correction(user: User, correction: Correction) -> None:
    lock_corrections(to_change=True)
    if Correction.objects.filter(id=correction.id, undone_by=None).update(undone_by=user):
        _regroup(correction)


def _regroup(correction: Correction) -> None:
    named = Q(a_spelling=correction.spelling) | Q(b_spelling=correction.spelling)
    affected = Evidence.objects.filter(CURRENT, named)
    if not correction.is_everywhere:
        affected = affected.filter(paper=correction.paper_id)
    rows = list(affected.defer("graph").prefetch_related("paper", "a_found", "b_found"))
    moves: dict[Filing, list[Evidence]] = defaultdict(list)
    for row, filing in zip(rows, filings(rows), strict=True):
        if filing[:3] != (row.relation_id, False, row.is_set_aside):
            moves[filing].append(row)
    left = {row.relation_id for moved in moves.values() for row in moved}
    relations = lock_relations(left | {filing.relation_id for filing in moves})
    for filing, moved in moves.items():
        Evidence.objects.filter(id__in=[row.id for row in moved]).update(**_changes(filing))
    settle(relations)


def _changes(filing: Filing) -> dict[str, Any]:
    return {
        "relation": filing.relation_id,
        "is_active": not filing.is_set_aside,
        "is_set_aside": filing.is_set_aside,
        "arrival": None if filing.is_as_found else _NEXT_ID,
        **(_SWAPPED if filing.is_swapped else {}),
    }
