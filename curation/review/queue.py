"""The review queue: relations by rank, paged by cursor so that depth costs nothing."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.http import QueryDict

from curation.models.proteins import Protein
from curation.models.relations import WITHOUT_VERDICT, Evidence, Relation, Status
from curation.queries.filters import Filters
from curation.queries.kin import kindred
from curation.queries.plain_sql import ROW_BY_ROW, AtLeast, as_array, at_most, rows_of
from curation.requests import whole_number

PAGE_SIZE, MOST_COUNTED, MOST_GATHERED = 40, 9999, 3000
_MOST_FILTERED, _MOST_IN_OTHER_TABS = 999, 99  # filters look into each relation's sentences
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

    @property
    def order(self) -> tuple[int, int]:
        return -self.rank, self.id


class Entry(NamedTuple):
    """One relation or, when they are merged, its orthologues, family and members with it."""

    place: Cursor  # that of the first of them in the queue
    rows: list[list[Cursor]]  # each of orthologues; only what is in the tab
    everyone: list[int]  # in the same order, whatever their tab

    @property
    def places(self) -> list[Cursor]:
        return [place for row in self.rows for place in row]


@dataclass(frozen=True)
class Queue:
    """One reader's tab under some filters, from `start` on. All but the reader is in the URL."""

    reader: int
    status: str = Status.OPEN
    filters: Filters = field(default_factory=Filters)
    start: Cursor | None = None
    # The relation at whose place the entry on screen stands, even after a vote has taken it away.
    anchor: int = 0

    @classmethod
    def from_query(cls, query: QueryDict, reader: int) -> "Queue":
        status = query.get("status", "")
        return cls(
            reader=reader,
            status=status if status in TABS else Status.OPEN,
            filters=Filters.from_query(query),
            start=Cursor.parse(query.get("from", "")),
            anchor=whole_number(query, "anchor"),
        )

    @property
    def query(self) -> str:
        places = self.start and f"from={self.start}", f"anchor={self.anchor}" * bool(self.anchor)
        return "&".join(filter(None, (f"status={self.status}", self.filters.query, *places)))

    def starting_at(self, place: Cursor) -> "Queue":
        return replace(self, start=place, anchor=0)

    def tab(self, status: str) -> "Queue":
        return replace(self, status=status, start=None, anchor=0)

    def anchored_at(self, place: Cursor) -> "Queue":
        return replace(self, anchor=place.id) if self.filters.is_merged else self

    def tabs_of(self, relation: Relation) -> list[str]:
        """Whatever the filters. The first is where it mainly belongs."""
        own = WAITING if self.reader in (relation.done_by or ()) else relation.status
        return [own, Status.DISPUTED] if relation.has_dispute else [own]

    def counts(self) -> dict[str, int]:
        """Of each tab that is worth counting. Counting may stop early, with an `AtLeast`."""
        # Finding next to nothing would take reading the whole tab, which is often the largest.
        skipped = Status.LIKELY if self.filters.are_at_odds_with_likely else None
        tabs = {tab: self._condition(tab) for tab in TABS if tab != skipped}
        if self.filters.problem:
            return dict.fromkeys(tabs, 0)
        if self.filters.are_slow_to_count:
            return self._count_by_sentences(tabs)
        if self.filters.pass_few:
            first = f"(SELECT * FROM matching LIMIT {MOST_GATHERED + 1}) first"
            ((found, *counts),) = self._ask(f"SELECT count(*), {_in_one_pass(tabs)} FROM {first}")
            if found <= MOST_GATHERED:
                return dict(zip(tabs, counts, strict=True))
        return self._count_each(tabs)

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

    def entries(self, page: list[Cursor]) -> list[Entry]:
        """Those that stand on this page. A page of nothing but earlier ones shows them again."""
        found = self._entries_with(page[:PAGE_SIZE])
        own = [one for one in found if one.rows and self.spans(page, one.place)]
        return own or [one for one in found if one.rows]

    def spans(self, page: list[Cursor], place: Cursor) -> bool:
        is_before = self.start is not None and place.order < self.start.order
        return not is_before and all(place.order < later.order for later in page[PAGE_SIZE:])

    def entry_of(self, place: Cursor) -> Entry:
        """A relation that a correction has just emptied is still in the anchored one."""
        entries = self._entries_with([place])
        own = [one for one in entries if place.id in one.everyone] or entries
        return own[0] if own else Entry(place, [], [])

    def after(self, place: Cursor, most: int) -> list[Cursor]:
        """The next relations to show; at the end, those that were skipped."""
        if not self.filters.is_merged:
            return self._after(place, most)
        own = self.entry_of(place)
        passed = own.everyone.index(place.id) + 1 if place.id in own.everyone else 0
        later = [one for one in self._after(own.place, most + 1) if one != place]
        begun = {one.place: one.places for one in self._entries_with(later) if one != own}
        following = [one for one in own.places if one.id in own.everyone[passed:]]
        following += [one for first in later for one in begun.get(first, ())]
        return (following or later)[:most]

    def holds(self, relation: Relation) -> bool:
        if self.status not in self.tabs_of(relation):
            return False
        return not self.filters or bool(self._first(1, _FORWARDS, f"id = {relation.id:d}"))

    def _count_each(self, tabs: dict[str, str]) -> dict[str, int]:
        first = "(SELECT count(*) FROM (SELECT FROM matching WHERE {} LIMIT {}) first)"
        each = ", ".join(first.format(tabs[tab], self._most_counted(tab) + 1) for tab in tabs)
        counts = zip(tabs, self._ask(f"SELECT {each}")[0], strict=True)
        return {tab: at_most(self._most_counted(tab), count) for tab, count in counts}

    def _most_counted(self, tab: str) -> int:
        if not self.filters:
            return MOST_COUNTED
        return _MOST_FILTERED if tab == self.status else _MOST_IN_OTHER_TABS

    def _count_by_sentences(self, tabs: dict[str, str]) -> dict[str, int]:
        most = MOST_GATHERED // len(self.filters.values)  # each filter makes them harder to find
        sentences, parameters = self.filters.first_sentences_as_sql(most + 1)
        select = (
            f"WITH first (id) AS MATERIALIZED ({sentences})"
            f" SELECT (SELECT count(*) FROM first), {_in_one_pass(tabs)}"
            " FROM curation_relation WHERE id = ANY(ARRAY(TABLE first))"
        )
        ((found, *counts),) = rows_of(select, parameters)
        by_tab = dict(zip(tabs, counts, strict=True))
        if found <= most:
            return by_tab
        # These two are small, and are not shown at all without a count.
        small = self._count_each({tab: tabs[tab] for tab in (WAITING, Status.DISPUTED.value)})
        return {tab: AtLeast(count) for tab, count in by_tab.items() if count} | small

    def _entries_with(self, places: list[Cursor]) -> list[Entry]:
        """And the anchored one."""
        if not self.filters.is_merged:
            return [Entry(place, [[place]], [place.id]) for place in places]
        asked = {self.anchor, *(place.id for place in places)}
        groups = kindred(asked)
        ids = [number for group in groups for row in group for _, number in row]
        held = set(self._first(len(ids), _FORWARDS, f"id = ANY('{as_array(ids)}')"))
        entries = []
        for group in groups:
            everyone = [Cursor(*one) for row in group for one in row]
            rows = [[Cursor(*one) for one in row if one in held] for row in group]
            anchored = [one for one in everyone if one.id == self.anchor]
            standing = anchored or [one for one in everyone if one in held or one.id in asked]
            place = min(standing, key=lambda one: one.order)
            entries.append(Entry(place, list(filter(None, rows)), [one.id for one in everyone]))
        return sorted(entries, key=lambda entry: entry.place.order)

    def _after(self, place: Cursor, most: int) -> list[Cursor]:
        rank, id_ = place
        ranges = f"rank = {rank:d} AND id > {id_:d}", f"rank < {rank:d}", "true"
        return self._first(most, _FORWARDS, *(f"{one} AND id <> {id_:d}" for one in ranges))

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
        whole = f"WITH matching AS NOT MATERIALIZED ({matching}) {select}"
        return rows_of(whole, parameters, first=ROW_BY_ROW)


def _in_one_pass(tabs: dict[str, str]) -> str:
    return ", ".join(f"count(*) FILTER (WHERE {tab})" for tab in tabs.values())


def listed(places: list[Cursor]) -> list[Relation]:
    """With only what a list of relations shows."""
    ids = [place.id for place in places]
    by_id = Relation.objects.only("status", "rank", "papers", "is_sample", "a", "b").in_bulk(ids)
    # Given a join, PostgreSQL may read every protein.
    sides = {side for one in by_id.values() for side in (one.a_id, one.b_id)}
    proteins = Protein.objects.only("symbol", "key", "organism", "taxon").in_bulk(sides)
    for one in by_id.values():
        one.a, one.b = proteins[one.a_id], proteins[one.b_id]
    return [by_id[one] for one in ids if one in by_id]
