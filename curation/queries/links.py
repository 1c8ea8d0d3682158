"""The relations of a protein or of a gene list, as the lines of a network."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db.models import Q, QuerySet

from curation.models.proteins import Protein
from curation.models.relations import Relation, Status
from curation.queries.kin import grouped, human_key, human_keys, with_keys
from curation.queries.known import NOVELTY
from curation.queries.plain_sql import AtLeast, among, rows_of

Sides = tuple[int, int, int]  # the ids of a relation and of its proteins

MOST_MERGED, MOST_SORTED = 1000, 8000  # relations
_FIRMEST_FIRST = (Status.ACCEPTED, Status.OPEN, Status.LIKELY)
# The filters are applied once, for the counts and for the best.
_FIND = """
    WITH found (id, a, b, status, papers, rank) AS MATERIALIZED ({})
    SELECT (SELECT json_object_agg(status, count)
            FROM (SELECT status, count(*) FROM found GROUP BY status) counts),
           ARRAY(SELECT ARRAY[id, a, b] FROM found WHERE status = ANY(%s)
                 ORDER BY papers DESC, rank DESC, id LIMIT %s)
"""


class Link(NamedTuple):
    """A relation or, when they are merged, the orthologous relations."""

    a: Protein
    b: Protein
    relations: Sequence[Relation]  # the best supported first
    is_beside: bool  # in the same family as the one before

    @property
    def status(self) -> str:
        statuses = [one.status for one in self.relations]
        return next((one for one in _FIRMEST_FIRST if one in statuses), statuses[0])

    @property
    def papers(self) -> int:
        return self.relations[0].papers

    def other_than(self, protein: Protein) -> Protein:
        return self.b if self.a == protein else self.a


def relations_of(proteins: Collection[Protein], *, samples: bool) -> QuerySet[Relation]:
    relations = Relation.objects.filter(Q(a__in=proteins) | Q(b__in=proteins), is_sample=samples)
    return relations.exclude(status=Status.WITHDRAWN)


class Links:
    """The first `most` with these statuses, and how many there are of every status.

    Those with the most papers are first or, of more than can be sorted, the most confident.
    """

    def __init__(
        self, relations: QuerySet[Relation], statuses: Collection[str], most: int, *, merged: bool
    ) -> None:
        most = MOST_MERGED if merged else most
        self._counts, best = _find(relations, statuses, most)
        self.are_all_counted = self._counts.total() <= MOST_SORTED
        self.total = self.count(statuses)
        if not self.are_all_counted:
            best = _most_confident(relations, statuses, most + 1)
            self.total = AtLeast(max(self.total, len(best))) if len(best) > most else len(best)
        self.is_cut = merged and self.total > MOST_MERGED
        self._merged = merged
        groups = [[[number]] for number, _, _ in best]
        if merged:
            sides = {side for _, *sides in best for side in sides}
            proteins = Protein.objects.filter(id__in=among(sides))
            groups = grouped(best, human_keys(proteins))
            self.total = sum(map(len, groups))
        self._rows = [(row, row is not group[0]) for group in groups for row in group]

    def count(self, statuses: Collection[str]) -> int:
        count = sum(self._counts[status] for status in statuses)
        return count if self.are_all_counted else AtLeast(count)

    def page(self, skip: int, size: int, names: Collection[Protein] = ()) -> list[Link]:
        """Orthologues go by one of `names`, or else by the human one."""
        rows = self._rows[skip : skip + size]
        relations = Relation.objects.select_related("a", "b").annotate(novelty=NOVELTY)
        unused = ("support", "rejected_together", "done_by")
        by_id = relations.defer(*unused).in_bulk([one for row, _ in rows for one in row])
        sides = [side for one in by_id.values() for side in (one.a, one.b)]
        human = with_keys({one.orthologue for one in sides}) if self._merged else ()
        sides.sort(key=lambda one: one.is_of_other_organism)
        named = {self._key(one): one for one in reversed([*names, *human, *sides])}
        return [
            Link(named[self._key(own[0].a)], named[self._key(own[0].b)], own, is_beside)
            for row, is_beside in rows
            if (own := [by_id[one] for one in row if one in by_id])
        ]

    def _key(self, protein: Protein) -> str:
        return human_key(protein) if self._merged else protein.key


def _find(
    relations: QuerySet[Relation], statuses: Collection[str], most: int
) -> tuple[Counter[str], list[Sides]]:
    found = relations.values_list("id", "a", "b", "status", "papers", "rank")[: MOST_SORTED + 1]
    try:
        sql, parameters = found.query.sql_with_params()
    except EmptyResultSet:
        return Counter(), []
    ((counts, best),) = rows_of(_FIND.format(sql), [*parameters, list(map(str, statuses)), most])
    return Counter(counts), best


def _most_confident(
    relations: QuerySet[Relation], statuses: Collection[str], most: int
) -> list[Sides]:
    """Each status has them in this order in the queue's index."""
    in_order = relations.order_by("-rank", "id").values_list("rank", "id", "a", "b")
    found = [row for status in statuses for row in in_order.filter(status=status)[:most]]
    return [row[1:] for row in sorted(found, key=lambda row: (-row[0], row[1]))[:most]]
