"""Uploading and pasting, and what became of each record."""

import io
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from curation.actions import samples
from curation.actions.importing import TOO_LARGE, start_import
from curation.locks import Lock, is_held
from curation.models.imports import Import
from curation.queries.imports import has_samples, progress_of, records_of
from curation.views.requests import curator, wants_fragment, whole_number
from extraction.errors import UserError
from extraction.readers import read_records

_IMPORTS_PER_PAGE, _RECORDS_PER_PAGE = 20, 100


@require_http_methods(["GET", "HEAD", "POST"])
def imports(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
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
        "pasted": request.POST.get("text", ""),
        "has_samples": has_samples(),
        "largest_upload": settings.PPI_LARGEST_UPLOAD,
        "too_large": TOO_LARGE,
    }
    return render(request, "imports/page.html", context, status=400 if error else 200)


@require_safe
def records(request: HttpRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(Import, id=import_id)
    outcome = request.GET.get("outcome", "")
    listed = records_of(job, outcome).filter(position__gt=whole_number(request.GET, "after"))
    page = list(listed[: _RECORDS_PER_PAGE + 1])
    context = {
        **_progress_context(Import.objects.filter(id=job.id)),
        "job": job,
        "outcome": outcome,
        "records": page[:_RECORDS_PER_PAGE],
        "next_after": page[-2].position if len(page) > _RECORDS_PER_PAGE else None,
    }
    template = "imports/records.html" if wants_fragment(request) else "imports/detail.html"
    return render(request, template, context)


@require_POST
def add_samples(request: HttpRequest) -> HttpResponse:
    samples.add_samples(curator(request))
    return redirect("review")


@require_POST
def remove_samples(request: HttpRequest) -> HttpResponse:
    samples.remove_samples()
    messages.success(request, "The samples and the votes on them are removed.")
    return redirect("review")


@transaction.atomic
def _start_imports(request: HttpRequest) -> None:
    files, text = request.FILES.getlist("files"), request.POST.get("text", "").strip()
    if not files and not text:
        raise UserError("Choose a file or paste some text first.")
    if text:
        # Checked now, while the text can still be handed back in the form.
        next(read_records(io.BytesIO(text.encode())), None)
        name = f"Pasted: {Truncator(text[:100]).chars(60)}"
        start_import(name, io.BytesIO(text.encode()), curator(request))
    for file in files:
        start_import(file.name or "Upload", file, curator(request))


def _progress_context(jobs: QuerySet[Import]) -> dict[str, Any]:
    listed = progress_of(jobs)
    is_working = not all(progress.is_finished for progress in listed)
    return {
        "imports": listed[:_IMPORTS_PER_PAGE],
        "older_than": listed[-2].job.id if len(listed) > _IMPORTS_PER_PAGE else None,
        "is_working": is_working,
        "lacks_worker": is_working and not is_held(Lock.WORKER_PRESENCE),
    }
