"""The administrator's choice of tiers, learning from votes, and the counts behind `fcg`."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from curation.actions.counting import is_counting_waiting, start_counting
from curation.actions.tier_choice import return_to_bundled_model, start_round
from curation.jobs.learning import is_learning_waiting, start_learning, use_learning
from curation.models.tier_choice import Learning
from curation.queries.tier_choice import (
    current_round,
    latest_counting,
    latest_learnings,
    outdated_abstracts,
    own_model,
)
from curation.requests import curator, wants_fragment, whole_number
from extraction.errors import UserError
from extraction.tiers.catalogue import DESCRIPTIONS, measured_figures


@require_http_methods(["GET", "HEAD", "POST"])
def tiers(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        start_round(curator(request), request.POST.getlist("tiers"))
        return redirect("tiers")
    current = current_round()
    left = outdated_abstracts(current).count()
    context = {
        "round": current,
        "left": left,
        "is_working": bool(left),
        "tiers": [(name, text, measured_figures()[name]) for name, text in DESCRIPTIONS.items()],
    }
    if wants_fragment(request):
        return render(request, "tiers/progress.html", context)
    return render(request, "tiers/page.html", context | _counts() | _learnings())


@require_http_methods(["GET", "HEAD", "POST"])
def counts(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _polled(request, is_counting_waiting(), "tiers/counts.html", _counts)
    try:
        if "bundled" in request.POST:
            return_to_bundled_model()
        else:
            start_counting()
    except UserError as error:
        messages.error(request, str(error))
    return redirect("tiers")


@require_http_methods(["GET", "HEAD", "POST"])
def learning(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _polled(request, is_learning_waiting(), "tiers/learning.html", _learnings)
    if "use" in request.POST:
        number = whole_number(request.POST, "use")
        chosen = get_object_or_404(Learning, id=number, is_better=True) if number else None
        use_learning(curator(request), chosen)
    else:
        start_learning(curator(request))
    return redirect("tiers")


def _polled(
    request: HttpRequest, is_running: bool, template: str, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """A job that has finished may have started an extraction, which the whole page shows."""
    if not wants_fragment(request):
        return redirect("tiers")
    return render(request, template, context()) if is_running else HttpResponseClientRefresh()


def _learnings() -> dict[str, Any]:
    learnings = latest_learnings()
    return {
        "learnings": learnings,
        "is_learning": not all(one.is_finished for one in learnings),
        "is_adjusted": any(one.is_in_use for one in learnings),
    }


def _counts() -> dict[str, Any]:
    counting, shards_left = latest_counting()
    return {
        "own_model": own_model(),
        "counting": counting,
        "is_counting": counting and not counting.is_finished,
        "shards_left": shards_left,
    }
