"""The review queue: relations by rank, paged by cursor so that depth costs nothing."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.db import connection
from django.http import QueryDict

from curation.models.relations import WITHOUT_VERDICT, Evidence, Relation, Status
from curation.queries.filters import Filters

PAGE_SIZE, MOST_COUNTED = 40, 9999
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

_FORWARDS, _BACKWARDS = "rank DESC, id", "rank, id DESC"
# Parallel workers take longer to start than these queries take without them.
_ALONE = "SET LOCAL max_parallel_workers_per_gather = 0;"
_SHOWN = ("symbol", "key", "organism", "taxon")
_LISTED = ("status", "rank", "papers", "is_sample", *(f"{s}__{f}" for s in "ab" for f in _SHOWN))


def shown_relation(relation_id: int) -> Relation | None:
    shown = Relation.objects.exclude(status=Status.WITHDRAWN).select_related("a", "b")
    return shown.filter(id=relation_id).first()


def successor_of(relation_id: int, evidence_id: int) -> Relation | None:
    """Where the sentences of an emptied relation have gone, or this one of them."""
    sentence = Evidence.objects.filter(id=evidence_id, is_active=True).values("relation")
    relation, seen = Relation.objects.filter(id__in=sentence).first(), set()
    relation = relation or Relation.objects.filter(id=relation_id).first()
    while relation and relation.status == Status.WITHDRAWN and relation not in seen:
        seen.add(relation)
        relation = Relation.objects.filter(id=relation.moved_to or 0).first()
    return None if relation in seen else relation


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

    def starting_at(self, place: Cursor) -> "Queue":
        return replace(self, start=place)

    def tab(self, status: str) -> "Queue":
        return replace(self, status=status, start=None)

    def tabs_of(self, relation: Relation) -> list[str]:
        """Whatever the filters. The first is where it mainly belongs."""
        own = WAITING if self.reader in (relation.done_by or ()) else relation.status
        return [own, Status.DISPUTED] if relation.has_dispute else [own]

    @property
    def most_counted(self) -> int:
        return 999 if self.filters else MOST_COUNTED  # filters look into each relation's sentences

    def counts(self) -> dict[str, int]:
        """Of each tab that is worth counting. Counting may stop just past `most_counted`."""
        # Finding next to nothing would take reading the whole tab, which is often the largest.
        skipped = Status.LIKELY if self.filters.are_at_odds_with_likely else None
        tabs = {tab: self._condition(tab) for tab in TABS if tab != skipped}
        if self.filters.search:  # few enough to be counted in one pass
            counts = (
                ", ".join(f"count(*) FILTER (WHERE {tab})" for tab in tabs.values())
                + " FROM matching"
            )
        else:
            first = "(SELECT count(*) FROM (SELECT FROM matching WHERE {} LIMIT {}) first)"
            counts = ", ".join(first.format(tab, self.most_counted + 1) for tab in tabs.values())
        rows = self._ask(f"SELECT {counts}")
        return dict(zip(tabs, rows[0], strict=True)) if rows else dict.fromkeys(tabs, 0)

    def page(self) -> list[Cursor]:
        """One more than a page, if there is more."""
        if not self.start:
            return self._first(PAGE_SIZE + 1, _FORWARDS, "true")
        rank, id_ = self.start
        ranges = f"rank = {rank:d} AND id >= {id_:d}", f"rank < {rank:d}"
        return self._first(PAGE_SIZE + 1, _FORWARDS, *ranges)

    def previous_page(self) -> list[Cursor]:
        if not self.start:
            return []
        rank, id_ = self.start
        ranges = f"rank = {rank:d} AND id < {id_:d}", f"rank > {rank:d}"
        return self._first(PAGE_SIZE, _BACKWARDS, *ranges)[::-1]

    def after(self, place: Cursor, most: int) -> list[Cursor]:
        """The next relations to show; at the end, those that were skipped."""
        rank, id_ = place
        ranges = f"rank = {rank:d} AND id > {id_:d}", f"rank < {rank:d}", "true"
        return self._first(most, _FORWARDS, *(f"{one} AND id <> {id_:d}" for one in ranges))

    def holds(self, relation: Relation) -> bool:
        if self.status not in self.tabs_of(relation):
            return False
        return not self.filters or bool(self._first(1, _FORWARDS, f"id = {relation.id:d}"))

    def _first(self, most: int, order: str, *ranges: str) -> list[Cursor]:
        """Each range enters the index at its own start. An OR would wade through a whole rank."""
        tab = f"SELECT rank, id FROM matching WHERE {self._condition(self.status)}"
        parts = (f"({tab} AND {within} ORDER BY {order} LIMIT {most})" for within in ranges)
        rows = self._ask(f"SELECT * FROM ({' UNION ALL '.join(parts)}) ranges LIMIT {most}")
        return list(map(Cursor._make, rows))

    def _condition(self, tab: str) -> str:
        is_left = f"(done_by IS NOT NULL AND {self.reader:d} = ANY(done_by))"
        if tab == WAITING:
            return is_left
        if tab == Status.DISPUTED:
            return "has_dispute"
        in_tab = f"status = '{Status(tab)}'"
        return f"{in_tab} AND NOT {is_left}" if tab in WITHOUT_VERDICT else in_tab

    def _ask(self, select: str) -> list[tuple[Any, ...]]:
        """`select` reads from `matching`, the relations that pass the filters."""
        if self.filters.problem:
            return []
        matching, parameters = self.filters.as_sql
        with connection.cursor() as cursor:
            cursor.execute(
                f"{_ALONE} WITH matching AS NOT MATERIALIZED ({matching}) {select}", parameters
            )
            cursor.nextset()
            return list(cursor.fetchall())


def listed(places: list[Cursor]) -> list[Relation]:
    """With only what a list of relations shows."""
    ids = [place.id for place in places]
    by_id = Relation.objects.select_related("a", "b").only(*_LISTED).in_bulk(ids)
    return [by_id[one] for one in ids if one in by_id]
