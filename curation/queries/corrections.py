from django.db.models import Exists, OuterRef, Q, QuerySet

from curation.models.proteins import Correction
from curation.models.relations import CURRENT, Evidence, Relation


def corrections() -> QuerySet[Correction]:
    """Newest first."""
    related = ("user", "undone_by", "paper", "found", "protein")
    return Correction.objects.select_related(*related).order_by("-id")


def listed_corrections() -> QuerySet[Correction]:
    """Of those that one choice of organism made, the first stands for all."""
    earlier = Correction.objects.filter(
        organism_choice=OuterRef("organism_choice"), id__lt=OuterRef("id")
    )
    return corrections().select_related("organism_choice").filter(~Exists(earlier))


def corrections_of(relation: Relation) -> QuerySet[Correction]:
    """Those that were made on it, and those of its sentences' names."""
    sentences = Evidence.objects.filter(CURRENT, relation=relation)
    alike = sentences.filter(
        Q(a_spelling=OuterRef("spelling")) | Q(b_spelling=OuterRef("spelling"))
    )
    in_paper = Q(id__in=Correction.objects.filter(Exists(alike.filter(paper=OuterRef("paper")))))
    everywhere = Q(is_everywhere=True, paper__is_sample=relation.is_sample)
    leads_here = Q(protein__in=(relation.a_id, relation.b_id)) | Q(protein=None)
    elsewhere = Q(id__in=Correction.objects.filter(Exists(alike), everywhere, leads_here))
    return corrections().filter(Q(relation=relation) | in_paper | elsewhere)


def spelt(spelling: str) -> QuerySet[Evidence]:
    """All that a correction for everywhere could move."""
    return Evidence.objects.filter(CURRENT, Q(a_spelling=spelling) | Q(b_spelling=spelling))
