"""The list of papers: by progress, the most promising first, and paged by cursor."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Left

from curation.models.papers import Abstract, Paper
from curation.models.relations import FOUND, Evidence, Relation, Verdict
from curation.queries.filters import Filters
from curation.queries.plain_sql import AtLeast, among, count_up_to, rows_of
from curation.review.queue import Cursor

PAGE_SIZE, _MOST_COUNTED, _MOST_SENTENCES = 40, 999, 2000
_SHOWN = (
    "paper",
    "title",
    "journal",
    "year",
    "state",
    "is_review",
    "is_preprint",
    "full_text_format",
)


class ListedPaper(NamedTuple):
    paper: Paper
    abstract: Abstract | None
    pairs: int
    accepted: int


@dataclass(frozen=True)
class PaperQueue:
    filters: Filters

    def tab(self, progress: str) -> QuerySet[Paper]:
        return self._passing.filter(progress=progress).order_by("-rank", "id")

    def counts(self) -> dict[str, int]:
        """Counting may stop early, with an `AtLeast`."""
        if not self.filters.of_pairs_only:
            return {one: count_up_to(_MOST_COUNTED, self.tab(one)) for one in Paper.Progress.values}
        found = Counter(dict(self._gathered.values_list("progress").annotate(Count("id"))))
        kind = int if self._are_few else AtLeast
        return {one: kind(found[one]) for one in Paper.Progress.values}

    @cached_property
    def _passing(self) -> QuerySet[Paper]:
        papers, rest = Paper.objects.filter(self.filters.of_papers), self.filters.of_pairs_only
        if not rest:
            return papers
        if self._are_few:
            return self._gathered
        # As a join, PostgreSQL would gather them all. Asking paper by paper fills a page sooner.
        pair = rest.narrow_pairs(Relation.objects.filter(id=OuterRef("relation"))).values("id")[:1]
        own = Evidence.objects.filter(rest.of_evidence, is_active=True, paper=OuterRef("id"))
        passing = own.alias(pair=Subquery(pair)).filter(pair__isnull=False).values("id")[:1]
        return papers.alias(passing=Subquery(passing)).filter(passing__isnull=False)

    @cached_property
    def _first_found(self) -> list[int]:
        """The paper of each of the first sentences that pass."""
        if self.filters.problem:
            return []
        select = self.filters.first_sentences_as_sql(_MOST_SENTENCES + 1, "paper")
        return [paper for (paper,) in rows_of(*select)]

    @property
    def _are_few(self) -> bool:
        return len(self._first_found) <= _MOST_SENTENCES

    @property
    def _gathered(self) -> QuerySet[Paper]:
        return Paper.objects.filter(id__in=among(set(self._first_found)))


def page_of(papers: QuerySet[Paper], start: Cursor | None) -> list[ListedPaper]:
    """One more than a page, if there is more."""
    if start:
        papers = papers.filter(Q(rank__lt=start.rank) | Q(id__gte=start.id), rank__lte=start.rank)
    page = list(papers.prefetch_related("curator")[: PAGE_SIZE + 1])
    standing = Abstract.objects.filter(paper__in=page).exclude(state=Abstract.State.REPLACED)
    abstracts = {
        one.paper_id: one for one in standing.only(*_SHOWN).annotate(opening=Left("body", 160))
    }
    is_accepted = Q(verdict=Verdict.ACCEPTED)
    counts = (
        Evidence.objects.filter(FOUND | is_accepted, paper__in=page, is_active=True)
        .values_list("paper")
        .annotate(
            pairs=Count("relation", distinct=True),
            accepted=Count("relation", distinct=True, filter=is_accepted),
        )
    )
    found = {paper: (pairs, accepted) for paper, pairs, accepted in counts}
    return [ListedPaper(one, abstracts.get(one.id), *found.get(one.id, (0, 0))) for one in page]
