"""The list of papers: by progress, the most promising first, and paged by cursor."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Left

from curation.models.papers import Abstract, Paper
from curation.models.relations import FOUND, Evidence, Relation, Verdict
from curation.queries.filters import Filters
from curation.review.queue import Cursor

PAGE_SIZE, MOST_COUNTED = 40, 999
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


def papers_in_tab(progress: str, filters: Filters) -> QuerySet[Paper]:
    if filters.problem:
        return Paper.objects.none()
    papers = Paper.objects.filter(filters.of_papers, progress=progress).order_by("-rank", "id")
    if not (rest := filters.of_pairs_only):
        return papers
    evidence = Evidence.objects.filter(rest.of_evidence, is_active=True)
    if (relations := rest.narrow_pairs(Relation.objects.all())).query.has_filters():
        evidence = evidence.filter(relation__in=relations)
    return papers.filter(Exists(evidence.filter(paper=OuterRef("id"))))


def tab_counts(filters: Filters) -> dict[str, int]:
    """Counting stops just past MOST_COUNTED."""
    return {
        progress: papers_in_tab(progress, filters).order_by()[: MOST_COUNTED + 1].count()
        for progress in Paper.Progress
    }


def page_of(papers: QuerySet[Paper], start: Cursor | None) -> list[ListedPaper]:
    """One more than a page, if there is more."""
    if start:
        papers = papers.filter(Q(rank__lt=start.rank) | Q(id__gte=start.id), rank__lte=start.rank)
    page = list(papers.select_related("curator")[: PAGE_SIZE + 1])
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
