"""The review queue: relations by rank, paged by cursor so that depth costs nothing."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import BooleanField, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import QueryDict

from curation.models.relations import Relation, Status
from curation.queries.proteins import proteins_matching

PAGE_SIZE = 40
MOST_COUNTED = 9999
TABS = (Status.OPEN, Status.ACCEPTED, Status.REJECTED, Status.UNSUPPORTED)


class Cursor(NamedTuple):
    rank: int
    id: int

    @classmethod
    def at(cls, relation: Relation) -> "Cursor":
        return cls(relation.rank, relation.id)


@dataclass(frozen=True)
class Queue:
    """One tab under one search, from `start` on. All of it lives in the URL."""

    status: str = Status.OPEN
    search: str = ""
    start: Cursor | None = None
    proteins: tuple[int, ...] = ()  # that the search means

    @classmethod
    def from_query(cls, query: QueryDict) -> "Queue":
        status = query.get("status", "")
        numbers = query.get("from", "").split(".")
        is_cursor = len(numbers) == 2 and all(n.isdecimal() and len(n) < 18 for n in numbers)
        search = query.get("q", "").replace("\0", "").strip()[:100]
        return cls(
            status=status if status in TABS else Status.OPEN,
            search=search,
            start=Cursor(*map(int, numbers)) if is_cursor else None,
            proteins=tuple(proteins_matching(search).values_list("id", flat=True))
            if search
            else (),
        )

    @property
    def query(self) -> str:
        start = f"{self.start.rank}.{self.start.id}" if self.start else ""
        parts = {"status": self.status, "q": self.search, "from": start}
        return urlencode({name: value for name, value in parts.items() if value})

    def starting_at(self, relation: Relation) -> "Queue":
        return replace(self, start=Cursor.at(relation))

    def tab(self, status: str) -> "Queue":
        return replace(self, status=status, start=None)

    def count(self) -> int:
        """Stops just past MOST_COUNTED."""
        return self._relations.values("id")[: MOST_COUNTED + 1].count()

    def page(self) -> list[Relation]:
        """One more than a page, if there is more."""
        return list(self._from(self.start).select_related("a", "b")[: PAGE_SIZE + 1])

    def previous_page(self) -> list[Relation]:
        if not self.start:
            return []
        rank, id_ = self.start
        earlier = self._relations.filter(Q(rank__gt=rank) | Q(id__lt=id_), rank__gte=rank)
        return list(earlier.order_by("rank", "-id")[:PAGE_SIZE])[::-1]

    def after(self, relation: Relation) -> Relation | None:
        """The next relation to show; at the end, the first of those that were skipped."""
        following = self._from(Cursor.at(relation)).exclude(id=relation.id).first()
        return following or self._from(None).exclude(id=relation.id).first()

    def holds(self, relation: Relation) -> bool:
        return self._relations.filter(id=relation.id).exists()

    def _from(self, cursor: Cursor | None) -> QuerySet[Relation]:
        ordered = self._relations.order_by("-rank", "id")
        if not cursor:
            return ordered
        # With the bound on rank outside the OR, the index is entered at the cursor.
        return ordered.filter(Q(rank__lt=cursor.rank) | Q(id__gte=cursor.id), rank__lte=cursor.rank)

    @property
    def _relations(self) -> QuerySet[Relation]:
        relations = Relation.objects.filter(status=self.status)
        if not self.search:
            return relations
        # One array, because Django takes longer over a thousand parameters than the query does.
        ids = "{" + ",".join(map(str, self.proteins)) + "}"
        either = RawSQL("a_id = ANY(%s) OR b_id = ANY(%s)", [ids, ids], BooleanField())
        return relations.filter(either)
