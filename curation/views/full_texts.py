"""The forms on a paper's page that bring its full text."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from curation.actions.full_texts import attach_file, fetch_from_pmc
from curation.models.imports import Import
from curation.models.papers import Paper
from curation.requests import curator
from extraction.errors import UserError


@require_POST
def attach(request: HttpRequest, paper_id: int) -> HttpResponse:
    def start(paper: Paper) -> Import:
        if not (files := request.FILES.getlist("file")):
            raise UserError("Choose the article's PDF or XML first.")
        return attach_file(paper, files[0].name or "Upload", files[0], curator(request))

    return _started(request, paper_id, start)


@require_POST
def fetch(request: HttpRequest, paper_id: int) -> HttpResponse:
    return _started(request, paper_id, lambda paper: fetch_from_pmc(paper, curator(request)))


def _started(request: HttpRequest, paper_id: int, start: Callable[[Paper], Import]) -> HttpResponse:
    paper = get_object_or_404(Paper, id=paper_id, is_sample=False)
    try:
        return redirect("import", start(paper).id)
    except UserError as problem:
        messages.error(request, str(problem))
        return redirect("paper", paper_id)
