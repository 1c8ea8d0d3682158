"""Corrects what a name means, and regroups its evidence. Votes stay with their sentences."""

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Q

from curation.actions.filing import filings, lock_corrections, stored_proteins
from curation.actions.settling import lock_relations, settle
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, SIDE_FIELDS, Evidence
from extraction.proteins import identity

_COLUMNS = ["found_id" if field == "found" else field for field in SIDE_FIELDS]
_SWAPS = ", ".join(
    f"{to}_{column} = CASE WHEN is_swapped THEN {other}_{column} ELSE {to}_{column} END"
    for column in _COLUMNS
    for to, other in ("ab", "ba")
)
# One statement, because a famous name may stand in tens of thousands of sentences.
_MOVE = f"""
    UPDATE curation_evidence SET
        relation_id = destination, is_active = NOT goes_aside, is_set_aside = goes_aside, {_SWAPS},
        agent = CASE WHEN is_swapped THEN translate(agent, 'ab', 'ba') ELSE agent END,
        arrival = CASE WHEN NOT is_as_found
                       THEN nextval(pg_get_serial_sequence('curation_evidence', 'id')) END
    FROM unnest(%s::bigint[], %s::bigint[], %s::bool[], %s::bool[], %s::bool[])
        AS moves (moved, destination, is_swapped, goes_aside, is_as_found)
    WHERE id = moved
"""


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
    moves = {
        row: filing
        for row, filing in zip(rows, filings(rows), strict=True)
        if filing[:3] != (row.relation_id, False, row.is_set_aside)
    }
    if not moves:
        return
    relations = lock_relations({one.relation_id for move in moves.items() for one in move})
    columns = zip(*((row.id, *filing) for row, filing in moves.items()), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(_MOVE, list(map(list, columns)))
    settle(relations)
