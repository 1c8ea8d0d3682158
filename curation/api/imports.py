"""Starting an import, and following it."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from curation.actions import imports
from curation.api.access import endpoint
from curation.models.imports import Import
from curation.queries.imports import progress_of
from curation.requests import curator
from extraction.errors import UserError

_STARTERS: dict[str, Callable[..., Import]] = {
    "pmids": imports.start_pmid_import,
    "query": imports.start_search_import,
    "text": imports.start_pasted_import,
}
_OPTIONS = {"refresh", "annotations", "full_text"}
_IN_FORMS = {"true": True, "1": True, "on": True, "false": False, "0": False}
_ONE_SOURCE = "Send one multipart 'file', or JSON with one of 'pmids', 'query' and 'text'."


@endpoint("POST")
def start(request: HttpRequest) -> JsonResponse:
    if request.content_type == "application/json":
        name, text, options = _source(request.body)
        job = _STARTERS[name](text, curator(request), **options)
    elif [len(files) for _, files in request.FILES.lists()] == [1] and {*request.POST} <= {
        "encoding",
        *_OPTIONS,
    }:
        (file,) = request.FILES.getlist(next(iter(request.FILES)))
        name, encoding = file.name or "Upload", request.POST.get("encoding", "")
        options = _options(
            {key: _IN_FORMS.get(request.POST.get(key, "").lower()) for key in request.POST}
        )
        job = imports.start_import(name, file, curator(request), encoding=encoding, **options)
    else:
        raise UserError(_ONE_SOURCE)
    location = reverse("api-import", args=[job.id])
    return JsonResponse(_described(job), status=202, headers={"Location": location})


@endpoint("GET")
def follow(request: HttpRequest, import_id: int) -> JsonResponse:
    return JsonResponse(_described(get_object_or_404(Import, id=import_id)))


def _source(body: bytes) -> tuple[str, str, dict[str, bool]]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The body is not JSON: {error}") from None
    sources = given.keys() - _OPTIONS if isinstance(given, dict) else set()
    if len(sources) != 1 or not sources <= _STARTERS.keys():
        raise UserError(_ONE_SOURCE)
    value, options = given[name := sources.pop()], _options(given)
    if name != "text":
        options.pop("annotations", None)  # as on the page: a list or a search has none
    if name == "pmids" and isinstance(value, list):
        value = "\n".join(map(str, value))
    if not isinstance(value, str) or not value.strip():
        wanted = "a list or a string" if name == "pmids" else "a string"
        raise UserError(f"{name!r} must be {wanted} that is not empty.")
    return name, value, options


def _options(given: dict[str, Any]) -> dict[str, bool]:
    options = {name: value for name, value in given.items() if name in _OPTIONS}
    for name, value in options.items():
        if not isinstance(value, bool):
            raise UserError(f"{name!r} must be true or false.")
    return options


def _described(job: Import) -> dict[str, Any]:
    (progress,) = progress_of(Import.objects.filter(id=job.id))
    job = progress.job
    return {
        "id": job.id,
        "name": job.name,
        "finished": progress.is_finished,
        "state": progress.state,
        "cancelled": job.is_cancelled,
        "records": job.record_count,
        "done": progress.done,
        "outcomes": {value: count for value, _, count in progress.outcomes},
        "remarks": job.remarks,
        "doubtful_words": job.doubtful_words,
        "error": job.error or job.problem or progress.error or None,
    }
