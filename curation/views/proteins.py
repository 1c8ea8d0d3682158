"""A protein's page: its partners, and their network."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from curation.exports.selection import STATUSES
from curation.models.proteins import Protein
from curation.presentation.network import MOST_PARTNERS, network_of
from curation.queries.filters import Filters
from curation.queries.known import IS_KNOWN
from curation.queries.partners import STANDING, count_by_status, relations_among, relations_of
from curation.views.requests import whole_number

_PAGE_SIZE = MOST_PARTNERS  # so that the table and the drawing show the same partners


@require_safe
def protein_page(request: HttpRequest, protein_id: int, samples: bool) -> HttpResponse:
    protein = get_object_or_404(Protein, id=protein_id)
    has_samples = relations_of(protein, samples=True).exists()
    samples = samples or (has_samples and not relations_of(protein, samples=False).exists())
    filters, status = Filters.from_query(request.GET), request.GET.get("status", "")
    status = status if status in STATUSES else ""
    statuses = [status] if status else STANDING
    own = filters.narrow(relations_of(protein, samples=samples))
    counts = count_by_status(own)
    total = sum(counts.get(one, 0) for one in statuses)
    skip = min(whole_number(request.GET, "skip"), max(total - 1, 0))
    ordered = own.filter(status__in=statuses).order_by("-papers", "-rank", "id")
    ids = list(ordered.values_list("id", flat=True)[skip : skip + _PAGE_SIZE])
    page = ordered.filter(id__in=ids).select_related("a", "b").annotate(is_known=IS_KNOWN)
    rows = [(one.b if one.a == protein else one.a, one) for one in page]
    partners = [partner for partner, _ in rows]
    between = filters.narrow(relations_among(partners, samples=samples)).filter(status__in=statuses)
    context = {
        "protein": protein,
        "samples": samples,
        "has_samples": has_samples,
        "filters": filters,
        "status": status,
        "tabs": [
            ("", "Accepted or to review", sum(counts.get(one, 0) for one in STANDING)),
            *((one.value, one.label, counts[one]) for one in STATUSES if one in counts),
        ],
        "rows": rows,
        "network": network_of(protein, partners, [*page, *between]),
        "total": total,
        "first": skip + 1,
        "last": skip + len(rows),
        "earlier": max(skip - _PAGE_SIZE, 0),
    }
    return render(request, "proteins/page.html", context)
