"""One protein's relations."""

from django.db.models import Count, Q, QuerySet

from curation.models.proteins import Protein
from curation.models.relations import Relation, Status

# Those that are, or may yet be, interactions.
STANDING = (Status.ACCEPTED, Status.OPEN)


def relations_of(protein: Protein, *, samples: bool) -> QuerySet[Relation]:
    relations = Relation.objects.filter(Q(a=protein) | Q(b=protein), is_sample=samples)
    return relations.exclude(status=Status.WITHDRAWN)


def count_by_status(relations: QuerySet[Relation]) -> dict[str, int]:
    return dict(relations.values_list("status").annotate(Count("status")))


def relations_among(proteins: list[Protein], *, samples: bool) -> QuerySet[Relation]:
    return Relation.objects.filter(a__in=proteins, b__in=proteins, is_sample=samples)
