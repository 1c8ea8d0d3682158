"""What the pages of a protein and of a gene list share: their tabs, and a page of links."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from curation.exports.selection import STATUSES
from curation.models.proteins import Protein
from curation.models.relations import Relation, Status
from curation.queries.filters import Filters
from curation.queries.links import MOST_MERGED, Links
from curation.requests import whole_number

_STANDING = (Status.ACCEPTED, Status.OPEN)
_TABS: dict[str, tuple[str, tuple[Status, ...]]] = {
    "": ("Accepted or to review", _STANDING),
    "with-likely": ("With the likely ones", (*_STANDING, Status.LIKELY)),
    **{status.value: (status.label, (status,)) for status in STATUSES},
}


def statuses_asked(request: HttpRequest) -> tuple[Status, ...]:
    return _TABS[_tab(request)][1]


def links_context(
    request: HttpRequest,
    filters: Filters,
    relations: QuerySet[Relation],
    size: int,
    names: tuple[Protein, ...] = (),
) -> dict[str, Any]:
    status, skip = _tab(request), whole_number(request.GET, "skip")
    links = Links(
        filters.narrow(relations), statuses_asked(request), skip + size, merged=filters.is_merged
    )
    skip = min(skip, max(links.total - 1, 0))
    page = links.page(skip, size, names)
    return {
        "filters": filters,
        "status": status,
        "onwards": f"status={status}&{filters.without('q').query}",
        "present": [one for one in statuses_asked(request) if links.count([one])],
        "tabs": [
            (tab, label, links.count(statuses))
            for tab, (label, statuses) in _TABS.items()
            if tab in ("", status) or links.count(statuses[-1:]) or not links.are_all_counted
        ],
        "links": page,
        "total": links.total,
        "most_merged": MOST_MERGED if links.is_cut else 0,
        "first": skip + 1,
        "last": skip + len(page),
        "earlier": max(skip - size, 0),
    }


def _tab(request: HttpRequest) -> str:
    return status if (status := request.GET.get("status", "")) in _TABS else ""
