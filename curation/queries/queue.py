"""The review queue: relations by rank, paged by cursor so that depth costs nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.http import QueryDict

from curation.models.relations import WAITING_FOR_VOTES, Relation, Status
from curation.queries.filters import Filters

PAGE_SIZE = 40
WAITING = "waiting"  # open, but the reader has had their say
TABS = {
    Status.OPEN.value: Status.OPEN.label,
    Status.LIKELY.value: Status.LIKELY.label,
    WAITING: "Left to others",
    **{
        status.value: status.label
        for status in (Status.DISPUTED, Status.ACCEPTED, Status.REJECTED, Status.UNSUPPORTED)
    },
}


class Cursor(NamedTuple):
    rank: int
    id: int

    @classmethod
    def at(cls, relation: Relation) -> "Cursor":
        return cls(relation.rank, relation.id)

    @classmethod
    def parse(cls, text: str) -> "Cursor | None":
        numbers = text.split(".")
        is_cursor = len(numbers) == 2 and all(n.isdecimal() and len(n) < 18 for n in numbers)
        return cls(*map(int, numbers)) if is_cursor else None

    def __str__(self) -> str:
        return f"{self.rank}.{self.id}"


def left_by(reader: int) -> Q:
    return Q(done_by__contains=[reader], done_by__isnull=False)


@dataclass(frozen=True)
class Queue:
    """One reader's tab under some filters, from `start` on. All but the reader is in the URL."""

    reader: int
    status: str = Status.OPEN
    filters: Filters = field(default_factory=Filters)
    start: Cursor | None = None

    @classmethod
    def from_query(cls, query: QueryDict, reader: int) -> "Queue":
        status = query.get("status", "")
        return cls(
            reader=reader,
            status=status if status in TABS else Status.OPEN,
            filters=Filters.from_query(query),
            start=Cursor.parse(query.get("from", "")),
        )

    @property
    def query(self) -> str:
        parts = (f"status={self.status}", self.filters.query, self.start and f"from={self.start}")
        return "&".join(filter(None, parts))

    def starting_at(self, relation: Relation) -> "Queue":
        return replace(self, start=Cursor.at(relation))

    def tab(self, status: str) -> "Queue":
        return replace(self, status=status, start=None)

    def tabs_of(self, relation: Relation) -> list[str]:
        """Whatever the filters. The first is where it mainly belongs."""
        own = WAITING if self.reader in (relation.done_by or ()) else relation.status
        return [own, Status.DISPUTED] if relation.has_dispute else [own]

    @property
    def most_counted(self) -> int:
        return 999 if self.filters else 9999  # filters look into each relation's sentences

    def counts(self) -> dict[str, int]:
        """Of each tab. Counting may stop just past `most_counted`."""
        if self.filters.search:  # few enough to be counted in one pass
            counts = {tab: Count("id", filter=self._condition(tab)) for tab in TABS}
            return self.filters.narrow(Relation.objects.all()).aggregate(**counts)
        tabs = {tab: self.tab(tab)._relations.values("id")[: self.most_counted + 1] for tab in TABS}
        return dict.fromkeys(TABS, 0) if self.filters.problem else _count_each(tabs)

    def page(self) -> list[Relation]:
        """One more than a page, if there is more."""
        ordered = self._relations.select_related("a", "b").order_by("-rank", "id")
        if not self.start:
            return _first(PAGE_SIZE + 1, ordered, Q())
        rank, id_ = self.start
        return _first(PAGE_SIZE + 1, ordered, Q(rank=rank, id__gte=id_), Q(rank__lt=rank))

    def previous_page(self) -> list[Relation]:
        if not self.start:
            return []
        rank, id_ = self.start
        backwards = self._relations.order_by("rank", "-id").only("rank")
        return _first(PAGE_SIZE, backwards, Q(rank=rank, id__lt=id_), Q(rank__gt=rank))[::-1]

    def after(self, place: Cursor, most: int) -> list[Relation]:
        """The next relations to show; at the end, those that were skipped."""
        others = self._relations.exclude(id=place.id).order_by("-rank", "id").only("status")
        return _first(
            most, others, Q(rank=place.rank, id__gt=place.id), Q(rank__lt=place.rank), Q()
        )

    def holds(self, relation: Relation) -> bool:
        if self.status not in self.tabs_of(relation):
            return False
        return not self.filters or self._relations.filter(id=relation.id).exists()

    def _condition(self, tab: str) -> Q:
        if tab in WAITING_FOR_VOTES:
            return Q(status=tab) & ~left_by(self.reader)
        if tab == WAITING:
            return left_by(self.reader)
        return Q(has_dispute=True) if tab == Status.DISPUTED else Q(status=tab)

    @property
    def _relations(self) -> QuerySet[Relation]:
        return self.filters.narrow(Relation.objects.filter(self._condition(self.status)))


def _count_each(selections: Mapping[str, QuerySet[Relation, Any]]) -> dict[str, int]:
    """In one query."""
    compiled = [rows.query.sql_with_params() for rows in selections.values()]
    counts = ", ".join(f"(SELECT count(*) FROM ({sql}) selection)" for sql, _ in compiled)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {counts}", [value for _, values in compiled for value in values])
        return dict(zip(selections, cursor.fetchone(), strict=True))


def _first(most: int, ordered: QuerySet[Relation], *ranges: Q) -> list[Relation]:
    """Each range enters the index at its own start. An OR would wade through all of equal rank."""
    found: list[Relation] = []
    for within in ranges:
        if len(found) < most:
            found += ordered.filter(within)[: most - len(found)]
    return found
