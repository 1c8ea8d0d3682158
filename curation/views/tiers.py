"""The administrator's choice of tiers."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from curation.actions.rounds import start_round
from curation.queries.rounds import current_round, outdated_abstracts
from curation.views.requests import curator, wants_fragment
from extraction.catalogue import DESCRIPTIONS, measured_figures


@require_http_methods(["GET", "HEAD", "POST"])
def tiers(request: HttpRequest) -> HttpResponse:
    if not curator(request).is_superuser:
        raise PermissionDenied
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
    template = "tiers/progress.html" if wants_fragment(request) else "tiers/page.html"
    return render(request, template, context)
