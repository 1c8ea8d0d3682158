"""Corrects what a name means, or the organism of a whole paper, and takes that back."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from curation.broker import wake_worker
from curation.evidence.organisms import carry_out, standing_choices
from curation.evidence.relations import lock_corrections, refile, stored_proteins
from curation.models.papers import EXTRACTED, Abstract, Paper
from curation.models.proteins import Correction, OrganismChoice, Regrouping
from curation.models.relations import Evidence, Verdict
from curation.models.votes import VotedSentence
from curation.queries.corrections import spelt
from extraction.errors import UserError
from extraction.proteins import identity
from extraction.proteins.organisms import Organism

MOST_AT_ONCE = 200  # sentences; a worker moves the rest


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
    if correction.organism_choice:
        return undo_organism(user, correction.organism_choice)
    _lock_paper(correction.paper_id)
    standing = Correction.objects.filter(id=correction.id, undone_by=None)
    if standing.update(undone_by=user, undone=timezone.now()):
        _apply(user, correction)


@transaction.atomic
def mark_name(user: User, paper: Paper, name: str, protein: identity.Protein) -> Correction:
    """For a name that the tagger missed. The paper is then searched again for its pairs."""
    _lock_paper(paper.id)
    stored = stored_proteins([protein])[protein.key]
    said = {"paper": paper, "name": name, "is_marking": True, "protein": stored, "undone_by": None}
    correction = Correction.objects.filter(**said).first() or Correction.objects.create(
        **said, user=user, spelling=identity.name_key(name), is_everywhere=False, found=stored
    )
    _apply(user, correction)
    return correction


@transaction.atomic
def set_organism(user: User, paper: Paper, organism: Organism) -> OrganismChoice:
    _lock_paper(paper.id)
    for latest in standing_choices([paper.id]):
        if (latest.user_id, latest.taxon) == (user.id, organism.taxon):
            return latest
    choice = OrganismChoice.objects.create(
        user=user, paper=paper, organism=organism.name, taxon=organism.taxon
    )
    carry_out(choice)
    _refile(user, Evidence.objects.filter(paper=paper))
    return choice


@transaction.atomic
def undo_organism(user: User, choice: OrganismChoice) -> None:
    _lock_paper(choice.paper_id)
    if OrganismChoice.objects.filter(id=choice.id, undone=None).update(undone=timezone.now()):
        choice.corrections.update(undone_by=user, undone=timezone.now())
        _refile(user, Evidence.objects.filter(paper=choice.paper_id))


def _lock_paper(paper_id: int) -> None:
    """Waits for a worker that is extracting it, whose new names would be missed."""
    list(Abstract.objects.filter(paper=paper_id).select_for_update(no_key=True).values("id"))
    lock_corrections(to_change=True)


def _apply(user: User, correction: Correction) -> None:
    sentences, own = spelt(correction.spelling), Q(paper=correction.paper_id)
    if not correction.is_everywhere:
        sentences = sentences.filter(own)
    elif (count := sentences.count()) > MOST_AT_ONCE:
        Regrouping(correction.spelling, correction.name, count).save()  # or starts it again
        transaction.on_commit(wake_worker)
        # These cannot wait: a ruling may forbid it, and an export would give the old protein.
        ruled = VotedSentence.objects.filter(vote__is_ruling=True).values("evidence")
        sentences = sentences.filter(own | Q(verdict=Verdict.ACCEPTED) | Q(id__in=ruled))
    _refile(user, sentences)
    if correction.is_marking:
        markings = Correction.objects.filter(
            paper=correction.paper, is_marking=True, undone_by=None
        )
        names = sorted(set(markings.values_list("name", flat=True)))
        Paper.objects.filter(id=correction.paper_id).update(marked_names=names)
        correction.paper.abstracts.filter(EXTRACTED).update(state=Abstract.State.WAITING)
        transaction.on_commit(wake_worker)


def _refile(user: User, evidence: QuerySet[Evidence]) -> None:
    moved = refile(evidence)
    if user.is_superuser:
        return
    voted_on = Evidence.objects.filter(id__in=moved, voted__vote__evidence__isnull=False)
    if ruled := voted_on.filter(voted__vote__is_ruling=True).first():
        where = f"in PMID {ruled.paper.pmid}" if ruled.paper.pmid else f"on “{ruled.a_name}”"
        raise UserError(
            f"An administrator has ruled on a sentence that this would change ({where}), "
            "so only an administrator can do it."
        )
