"""A protein's page: its partners, and their network."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from curation.models.proteins import Protein
from curation.models.relations import Relation
from curation.presentation.network import MOST_CROSS_LINKS, MOST_PARTNERS, ring_around
from curation.queries.filters import Filters
from curation.queries.kin import human_key, relatives_of, with_keys
from curation.queries.links import Link, Links, relations_of
from curation.queries.sides import between
from curation.views.networks import links_context, statuses_asked
from extraction.proteins.organisms import HUMAN

_PAGE_SIZE = MOST_PARTNERS  # so that the table and the drawing show the same partners


@require_safe
def protein_page(request: HttpRequest, protein_id: int, samples: bool) -> HttpResponse:
    protein, filters = get_object_or_404(Protein, id=protein_id), Filters.from_query(request.GET)
    own = _with_orthologues([protein], filters)
    has_samples = relations_of(own, samples=True).exists()
    samples = samples or (has_samples and not relations_of(own, samples=False).exists())
    relations = relations_of(own, samples=samples)
    context = links_context(request, filters, relations, _PAGE_SIZE, (protein,))
    spokes: list[Link] = context["links"]
    partners = [link.other_than(protein) for link in spokes if link.a != link.b]
    ids = [one.id for one in _with_orthologues(partners, filters)]
    among = filters.narrow(Relation.objects.filter(between(ids, ids), is_sample=samples))
    crossing = Links(among, statuses_asked(request), MOST_CROSS_LINKS, merged=filters.is_merged)
    drawn = [*spokes, *crossing.page(0, MOST_CROSS_LINKS, partners)]
    context |= {
        "protein": protein,
        "relatives": relatives_of(protein),
        "as_list": _as_list([protein, *partners]),
        "samples": samples,
        "has_samples": has_samples,
        "protein_page": "protein-samples" if samples else "protein",
        "network": ring_around(protein, partners, drawn),
        "most_cross_links": MOST_CROSS_LINKS if crossing.total > MOST_CROSS_LINKS else 0,
    }
    return render(request, "proteins/page.html", context)


def _as_list(proteins: list[Protein]) -> str:
    """The query that puts them into the form for a gene list. Other organisms' go by their keys."""
    taxon = proteins[0].taxon or HUMAN.taxon
    names = (
        one.symbol if one.taxon == taxon or not one.is_identified else f"{one.key} ({one.symbol})"
        for one in proteins
    )
    return urlencode({"taxon": taxon, "genes": "\n".join(name[:60] for name in names)})


def _with_orthologues(proteins: list[Protein], filters: Filters) -> list[Protein]:
    if not filters.is_merged:
        return proteins
    return list(with_keys(map(human_key, proteins), orthologues=True))
