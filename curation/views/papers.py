"""The list of papers, and moving from one paper to the next."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from curation.actions import papers as actions
from curation.models.papers import Abstract, Paper, papers_with
from curation.queries.filters import Filters
from curation.queries.precision import are_samples_shown
from curation.queries.recall import random_unread_abstract
from curation.requests import curator, typed, wants_fragment
from curation.review.paper_queue import PAGE_SIZE, PaperQueue, page_of
from curation.review.queue import Cursor
from curation.views.navigation import paper_of, to_paper
from extraction.readers.pmids import parse_pmid

Progress = Paper.Progress


@require_safe
def paper_list(request: HttpRequest) -> HttpResponse:
    filters, status = Filters.from_query(request.GET), request.GET.get("status", "")
    status = status if status in Progress.values else Progress.TO_DO
    queue = PaperQueue(filters)
    page = page_of(queue.tab(status), Cursor.parse(request.GET.get("from", "")))
    counts, last = queue.counts(), page[-1].paper if len(page) > PAGE_SIZE else None
    context = {
        "status": status,
        "filters": filters,
        "tabs": [
            (value, label, counts[value])
            for value, label in Progress.choices
            if counts[value] or value == status or value != Progress.SECOND
        ],
        "papers": page[:PAGE_SIZE],
        "later": last and Cursor(last.rank, last.id),
    }
    return render(request, "papers/list.html", context)


@require_POST
def next_paper(request: HttpRequest) -> HttpResponse:
    filters = Filters.from_query(request.GET)
    if paper := actions.take_next(curator(request), filters):
        return to_paper(request, paper.id)
    messages.info(request, f"No paper is left to do{' under these filters' * bool(filters)}.")
    return _to_list(request)


@require_POST
def change_progress(request: HttpRequest, paper_id: int, to: str) -> HttpResponse:
    user, paper = curator(request), get_object_or_404(Paper, id=paper_id)
    if to == Progress.TO_DO:
        actions.put_back(user, paper)
        return _to_list(request)
    if to != Progress.STARTED:
        actions.finish(user, paper, is_relevant=to == Progress.DONE)
        return next_paper(request)
    actions.reopen(user, paper)
    if left := Paper.objects.filter(id=paper_of(request)).exclude(id=paper.id).first():
        actions.put_back(user, left, if_untouched=True)  # it was handed out by what is now undone
    return to_paper(request, paper.id)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    """By its PMID or, without one, at random among those that nobody has read in full."""
    if given := typed(request.GET, "pmid"):
        paper_id = papers_with([parse_pmid(given) or 0]).values_list("id", flat=True).first()
        message = f"No stored paper has the PMID “{given}”."
    else:
        abstract = random_unread_abstract(samples=are_samples_shown())
        paper_id, message = abstract.paper_id if abstract else None, "No paper is left to read."
    if not paper_id:
        context = {"heading": "No paper", "message": message}
        return render(request, "error.html", context, status=404)
    return redirect("paper", paper_id)


@require_safe
def of_abstract(request: HttpRequest, abstract_id: int) -> HttpResponse:
    """The address that bookmarks have."""
    return redirect(
        "paper", get_object_or_404(Abstract.objects.only("paper"), id=abstract_id).paper_id
    )


def _to_list(request: HttpRequest) -> HttpResponse:
    address = f"{reverse('papers')}?{Filters.from_query(request.GET).query}"
    return HttpResponseClientRedirect(address) if wants_fragment(request) else redirect(address)
