from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from curation.models.relations import Status
from curation.presentation.cards import DESCRIPTIONS
from curation.queries.imports import has_real_work, has_samples
from curation.queries.precision import Precision, count_relations, precision_by_finder
from extraction.rules.patterns import RULES


@require_safe
def evaluation(request: HttpRequest) -> HttpResponse:
    """Of real work or, until there is any, of the samples."""
    samples = has_samples() and not has_real_work()
    by_finder = precision_by_finder(samples=samples)
    overall = by_finder.pop("", Precision())
    context = {
        "samples": samples,
        "overall": overall,
        "open": count_relations(Status.OPEN, samples=samples),
        "rows": [
            (finder, DESCRIPTIONS.get(finder, ""), by_finder.get(finder, Precision()))
            for finder in sorted({*(rule.name for rule in RULES), *by_finder})
        ],
    }
    return render(request, "evaluation/page.html", context)
