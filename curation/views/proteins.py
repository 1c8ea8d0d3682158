"""A protein's page: its partners, and their network."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from curation.exports.selection import STATUSES
from curation.models.proteins import Protein
from curation.models.relations import Status
from curation.presentation.network import MOST_CROSS_LINKS, MOST_PARTNERS, network_of
from curation.queries.filters import Filters
from curation.queries.partners import Partners, relations_of
from curation.requests import whole_number

_STANDING = (Status.ACCEPTED, Status.OPEN)
_PAGE_SIZE = MOST_PARTNERS  # so that the table and the drawing show the same partners


@require_safe
def protein_page(request: HttpRequest, protein_id: int, samples: bool) -> HttpResponse:
    protein = get_object_or_404(Protein, id=protein_id)
    has_samples = relations_of(protein, samples=True).exists()
    samples = samples or (has_samples and not relations_of(protein, samples=False).exists())
    filters, status = Filters.from_query(request.GET), request.GET.get("status", "")
    status = status if status in STATUSES else ""
    partners = Partners(protein, filters, [status] if status else _STANDING, samples=samples)
    counts, total = partners.counts, len(partners)
    skip = min(whole_number(request.GET, "skip"), max(total - 1, 0))
    rows = partners.page(skip, _PAGE_SIZE)
    drawn = [*rows.values(), *partners.among(list(rows), MOST_CROSS_LINKS)]
    context = {
        "protein": protein,
        "samples": samples,
        "has_samples": has_samples,
        "filters": filters,
        "status": status,
        "tabs": [
            ("", "Accepted or to review", sum(counts[one] for one in _STANDING)),
            *((one.value, one.label, counts[one]) for one in STATUSES if one in counts),
        ],
        "rows": rows,
        "network": network_of(protein, list(rows), drawn),
        "most_cross_links": MOST_CROSS_LINKS if len(drawn) == len(rows) + MOST_CROSS_LINKS else 0,
        "total": total,
        "first": skip + 1,
        "last": skip + len(rows),
        "earlier": max(skip - _PAGE_SIZE, 0),
    }
    return render(request, "proteins/page.html", context)
