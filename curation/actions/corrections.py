"""Corrects what a name means, and takes that back."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from curation.evidence.relations import lock_corrections, refile, stored_proteins
from curation.models.proteins import Correction
from curation.models.relations import Evidence
from curation.queries.corrections import spelt
from extraction.errors import UserError
from extraction.proteins import identity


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
        "evidence_id": evidence.id,
        "spelling": name.spelling,
        "is_everywhere": everywhere,
        "protein": stored_proteins([protein])[protein.key] if protein else None,
    }
    latest = Correction.objects.filter(spelling=name.spelling, undone_by=None).order_by("id").last()
    if latest and all(getattr(latest, field) == value for field, value in said.items()):
        return latest
    correction = Correction.objects.create(
        **said, relation_id=evidence.relation_id, name=name.name, found_id=name.found_id
    )
    _apply(user, correction)
    return correction


@transaction.atomic
def undo_correction(user: User, correction: Correction) -> None:
    lock_corrections(to_change=True)
    standing = Correction.objects.filter(id=correction.id, undone_by=None)
    if standing.update(undone_by=user, undone=timezone.now()):
        _apply(user, correction)


def _apply(user: User, correction: Correction) -> None:
    within = Q() if correction.is_everywhere else Q(paper=correction.paper_id)
    moved = refile(spelt(correction.spelling).filter(within))
    if user.is_superuser:
        return
    voted_on = Evidence.objects.filter(id__in=moved, voted__vote__evidence__isnull=False)
    if ruled := voted_on.filter(voted__vote__is_ruling=True).first():
        where = f"in PMID {ruled.paper.pmid}" if ruled.paper.pmid else f"on “{ruled.a_name}”"
        raise UserError(
            f"An administrator has ruled on a sentence that this would change ({where}), "
            "so only an administrator can do it."
        )
