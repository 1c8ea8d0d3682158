from itertools import chain

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from curation.exports.csv import accepted_as_csv
from curation.models.relations import Status
from curation.queries.precision import count_relations


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    context = {
        "accepted": count_relations(Status.ACCEPTED, samples=False),
        "accepted_samples": count_relations(Status.ACCEPTED, samples=True),
    }
    return render(request, "export.html", context)


@require_safe
def download(request: HttpRequest, samples: bool) -> StreamingHttpResponse:
    name = f"{'sample-' if samples else ''}interactions-{timezone.now():%Y-%m-%d}.csv"
    return StreamingHttpResponse(
        # Without a byte-order mark, Excel garbles Greek letters.
        chain(["\ufeff"], accepted_as_csv(samples=samples)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
