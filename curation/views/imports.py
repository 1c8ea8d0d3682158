"""Uploading, pasting and searching, and what became of each record."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from curation.actions import imports, samples
from curation.actions.import_removal import Removal, remove_import
from curation.exports.outcomes import outcomes_as_csv
from curation.locks import Lock, is_held
from curation.models.imports import Import
from curation.pubmed.search import Hits, count_hits
from curation.queries.imports import (
    CHANGED,
    has_samples,
    latest_check,
    outcome_labels,
    progress_of,
    records_of,
    shown_outcome,
)
from curation.requests import ask_before_removing, curator, wants_fragment, whole_number
from curation.uploads import TOO_LARGE
from extraction.errors import UserError
from extraction.readers.pmid_lists import MOST_PMIDS
from extraction.text.decoding import WESTERN, readings_of

_IMPORTS_PER_PAGE, _RECORDS_PER_PAGE = 20, 100
_WORDS_TO_CHOOSE_BY = 5


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    error, hits = "", None
    if request.method == "POST":
        try:
            if not (hits := _unconfirmed_hits(request)):
                _start_imports(request)
                return redirect("imports")
        except UserError as problem:
            error = str(problem)
    before = whole_number(request.GET, "before")
    jobs = Import.objects.filter(id__lt=before) if before else Import.objects.all()
    context = _progress_context(jobs.order_by("-id")[: _IMPORTS_PER_PAGE + 1])
    if wants_fragment(request):
        return render(request, "imports/list.html", context)
    context |= {
        "error": error,
        "typed": request.POST,
        "hits": hits,
        "most_pmids": MOST_PMIDS,
        "has_samples": has_samples(),
        "latest_check": latest_check(),
        "largest_upload": settings.PPI_LARGEST_UPLOAD,
        "too_large": TOO_LARGE,
    }
    return render(request, "imports/page.html", context, status=400 if error else 200)


@require_safe
def records(request: HttpRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(Import, id=import_id)
    outcome = request.GET.get("outcome", CHANGED if job.is_check else "")
    listed = records_of(job, outcome).filter(position__gt=whole_number(request.GET, "after"))
    page, labels = list(listed[: _RECORDS_PER_PAGE + 1]), outcome_labels(job)
    shown = [
        shown_outcome(job, one.outcome, one.abstract.state if one.abstract else None)
        for one in page
    ]
    context = {
        **_progress_context(Import.objects.filter(id=job.id)),
        "job": job,
        "outcome": outcome,
        "records": [
            (record, value, labels[value])
            for record, value in zip(page[:_RECORDS_PER_PAGE], shown, strict=False)
        ],
        "readings": readings_of(job.doubtful_words[:_WORDS_TO_CHOOSE_BY], job.encoding or WESTERN),
        "next_after": page[-2].position if len(page) > _RECORDS_PER_PAGE else None,
    }
    template = "imports/records.html" if wants_fragment(request) else "imports/detail.html"
    return render(request, template, context)


@require_safe
def download(request: HttpRequest, import_id: int) -> StreamingHttpResponse:
    job = get_object_or_404(Import, id=import_id)
    return StreamingHttpResponse(
        outcomes_as_csv(job, request.GET.get("outcome", "")),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="import-{job.id}.csv"'},
    )


@require_POST
def cancel(request: HttpRequest, import_id: int) -> HttpResponse:
    imports.cancel_import(get_object_or_404(Import, id=import_id))
    return redirect("import", import_id)


@require_POST
def retry(request: HttpRequest, import_id: int) -> HttpResponse:
    imports.retry_import(get_object_or_404(Import, id=import_id))
    return redirect("import", import_id)


@require_POST
def choose_encoding(request: HttpRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(Import, id=import_id)
    try:
        imports.choose_encoding(job, request.POST.get("encoding", ""))
    except UserError as problem:
        messages.error(request, str(problem))
    return redirect("import", import_id)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(Import, id=import_id, is_sample=False)
    if request.method != "POST":
        consequences = _consequences(Removal.of(job))
        return ask_before_removing(
            request, job.name, consequences, reverse("import", args=[job.id])
        )
    if removal := remove_import(job):
        papers = _counted(len(removal.going), "paper")
        messages.success(request, f"{job.name} is removed, with {papers}.")
    return redirect("imports")


@require_POST
def add_samples(request: HttpRequest) -> HttpResponse:
    samples.add_samples(curator(request))
    return redirect("review")


@require_POST
def remove_samples(request: HttpRequest) -> HttpResponse:
    samples.remove_samples()
    messages.success(request, "The samples and the votes on them are removed.")
    return redirect("review")


def _consequences(removal: Removal) -> list[str]:
    papers, sentences = (
        _counted(len(removal.going), "paper"),
        _counted(removal.sentences, "sentence"),
    )
    staying = {
        "that someone has worked on": removal.worked_on,
        "that another import brought too": removal.shared,
    }
    return [
        f"{papers} will go, with {sentences} of evidence."
        if removal.going
        else "No paper will go.",
        *(f"{_counted(len(ids), 'paper')} {why} will stay." for why, ids in staying.items() if ids),
    ]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def _unconfirmed_hits(request: HttpRequest) -> Hits | None:
    is_unconfirmed = "query" in request.POST and "confirmed" not in request.POST
    return count_hits(request.POST["query"]) if is_unconfirmed else None


@transaction.atomic
def _start_imports(request: HttpRequest) -> None:
    user, files = curator(request), request.FILES.getlist("files")
    text, pmids = (request.POST.get(name, "").strip() for name in ("text", "pmids"))
    how = {name: name in request.POST for name in ("refresh", "full_text")}
    annotations = "annotations" in request.POST
    if "query" in request.POST:
        imports.start_search_import(request.POST["query"], user, **how)
    elif not (files or text or pmids):
        raise UserError("Choose a file, or paste PubMed IDs or text first.")
    if pmids:
        imports.start_pmid_import(pmids, user, **how)
    if text:
        imports.start_pasted_import(text, user, annotations=annotations, **how)
    for file in files:
        name = file.name or "Upload"
        imports.start_import(name, file, user, annotations=annotations, encoding="", **how)


def _progress_context(jobs: QuerySet[Import]) -> dict[str, Any]:
    listed = progress_of(jobs)
    is_working = any(one.job.is_being_removed or not one.is_finished for one in listed)
    return {
        "imports": listed[:_IMPORTS_PER_PAGE],
        "older_than": listed[-2].job.id if len(listed) > _IMPORTS_PER_PAGE else None,
        "is_working": is_working,
        "lacks_worker": is_working and not is_held(Lock.WORKER_PRESENCE),
    }
