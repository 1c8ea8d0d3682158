"""One protein's relations."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Q, QuerySet

from curation.models.proteins import Protein
from curation.models.relations import Relation, Status
from curation.queries.filters import Filters
from curation.queries.known import IS_KNOWN

_BEST_FIRST = ("-papers", "-rank", "id")


def relations_of(protein: Protein, *, samples: bool) -> QuerySet[Relation]:
    relations = Relation.objects.filter(Q(a=protein) | Q(b=protein), is_sample=samples)
    return relations.exclude(status=Status.WITHDRAWN)


class Partners:
    """The filters are applied once, for the counts and for the page."""

    def __init__(
        self, protein: Protein, filters: Filters, statuses: Collection[str], *, samples: bool
    ) -> None:
        own = filters.narrow(relations_of(protein, samples=samples))
        found = list(own.order_by(*_BEST_FIRST).values_list("id", "status"))
        self.counts = Counter(status for _, status in found)
        self._ids = [number for number, status in found if status in statuses]
        self._protein = protein
        self._alike = filters.narrow(
            Relation.objects.filter(status__in=statuses, is_sample=samples)
        )

    def __len__(self) -> int:
        return len(self._ids)

    def page(self, skip: int, size: int) -> dict[Protein, Relation]:
        relations = Relation.objects.filter(id__in=self._ids[skip : skip + size])
        listed = relations.select_related("a", "b").annotate(is_known=IS_KNOWN)
        return {
            one.b if one.a == self._protein else one.a: one for one in listed.order_by(*_BEST_FIRST)
        }

    def among(self, partners: Collection[Protein], most: int) -> list[Relation]:
        between = self._alike.filter(a__in=partners, b__in=partners)
        return list(between.order_by(*_BEST_FIRST)[:most])
