"""The administrator's choice of tiers, and learning from votes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from curation.actions.learning import start_learning, use_learning
from curation.actions.tier_choice import choose_tiers, return_to_bundled_model
from curation.jobs.learning import is_learning_waiting
from curation.models.tier_choice import Learning
from curation.queries.tier_choice import (
    current_choice,
    latest_learnings,
    outdated_abstracts,
    own_model,
)
from curation.requests import curator, wants_fragment, whole_number
from extraction.tiers.catalogue import (
    DESCRIPTIONS,
    LABELS,
    LEARNED_TIERS,
    PAPERS_TIERS,
    measured_figures,
)


@require_http_methods(["GET", "HEAD", "POST"])
def tiers(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        choose_tiers(curator(request), request.POST.getlist("tiers"))
        return redirect("tiers")
    current = current_choice()
    left = outdated_abstracts(current).count()
    context = {
        "choice": current,
        "left": left,
        "is_working": bool(left),
        "uses_model": not set(LEARNED_TIERS).isdisjoint(current.tiers),
        "measured": measured_figures(),
        "papers_tiers": [
            (name, LABELS[name], DESCRIPTIONS[name], measured_figures()[name])
            for name in PAPERS_TIERS
        ],
        "uses_papers_tiers": not set(PAPERS_TIERS).isdisjoint(current.tiers),
    }
    if wants_fragment(request):
        return render(request, "tiers/progress.html", context)
    return render(request, "tiers/page.html", context | _learnings() | {"own_fcg": own_model()})


@require_POST
def drop_own_fcg(request: HttpRequest) -> HttpResponse:
    return_to_bundled_model()
    return redirect("tiers")


@require_http_methods(["GET", "HEAD", "POST"])
def learning(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _learning_progress(request)
    if "use" in request.POST:
        number = whole_number(request.POST, "use")
        chosen = (
            get_object_or_404(Learning, id=number, is_better=True, is_outdated=False)
            if number
            else None
        )
        use_learning(curator(request), chosen)
    else:
        start_learning(curator(request))
    return redirect("tiers")


def _learning_progress(request: HttpRequest) -> HttpResponse:
    """A job that has finished may have started an extraction, which the whole page shows."""
    if not wants_fragment(request):
        return redirect("tiers")
    if is_learning_waiting():
        return render(request, "tiers/learning.html", _learnings())
    return HttpResponseClientRefresh()


def _learnings() -> dict[str, Any]:
    learnings = latest_learnings()
    return {
        "learnings": learnings,
        "is_learning": not all(one.is_finished for one in learnings),
        "is_adjusted": any(one.is_in_use and not one.is_outdated for one in learnings),
        "lost": next((one for one in learnings if one.is_in_use and one.is_outdated), None),
    }
