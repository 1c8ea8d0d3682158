"""Pasting a list of genes, and the network of one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from curation.actions.gene_lists import may_remove, store_gene_list
from curation.exports.selection import SUPPORTED
from curation.lists.reading import MOST_NAMES
from curation.models.gene_lists import GeneList
from curation.models.relations import Relation, Status
from curation.presentation.network import MOST_LINKS, spread_out
from curation.queries.filters import Filters
from curation.queries.precision import are_samples_shown
from curation.queries.proteins import current_lexicon
from curation.requests import ask_before_removing, curator, typed, whole_number
from curation.views.networks import links_context, statuses_asked
from extraction.errors import UserError
from extraction.proteins.organisms import HUMAN, VAGUE

_MOST_LISTED = 100


@require_http_methods(["GET", "HEAD", "POST"])
def gene_lists(request: HttpRequest) -> HttpResponse:
    organisms = {one.taxon: one for one in current_lexicon().organisms if one not in VAGUE}
    draft, error = _draft(request), ""
    if request.method == "POST":
        try:
            if draft.taxon not in organisms:
                raise UserError("Choose an organism.")
            genes = store_gene_list(
                curator(request), draft.name, draft.text, organisms[draft.taxon]
            )
            return redirect("gene-list", genes.id)
        except UserError as problem:
            error = str(problem)
    shown = ("name", "organism", "size", "created", "user__username")
    context = {
        "draft": draft,
        "error": error,
        "organisms": organisms.values(),
        "most_names": MOST_NAMES,
        "lists": GeneList.objects.select_related("user")
        .only(*shown)
        .order_by("-id")[:_MOST_LISTED],
    }
    return render(request, "lists/all.html", context, status=400 if error else 200)


@require_safe
def gene_list(request: HttpRequest, list_id: int) -> HttpResponse:
    genes = get_object_or_404(GeneList.objects.defer("text", "keys", "human_keys"), id=list_id)
    query, samples = request.GET.copy(), are_samples_shown()
    query["list"] = str(genes.id)
    filters = Filters.from_query(query)
    relations = Relation.objects.filter(is_sample=samples)
    context = links_context(request, filters, relations, MOST_LINKS)
    links, present = context["links"], context["present"] or statuses_asked(request)
    context |= {
        "genes": genes,
        "reach": filters.values.get("reach", "among"),
        "other_filters": filters.without("list", "reach"),
        "renamed": "; ".join(f"{name}\xa0→\xa0{taken}" for name, taken in genes.report["renamed"]),
        "samples": samples,
        "protein_page": "protein-samples" if samples else "protein",
        "network": links and spread_out(links, set(filters.listed)),
        "to_review": next((one for one in present if one != Status.ACCEPTED), present[0]),
        "to_export": SUPPORTED if Status.LIKELY in present[1:] else present[0],
        "may_remove": may_remove(curator(request), genes),
    }
    return render(request, "lists/page.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, list_id: int) -> HttpResponse:
    genes = get_object_or_404(GeneList, id=list_id)
    if not may_remove(curator(request), genes):
        message = "Only whoever pasted a list, or an administrator, can remove it."
        return render(
            request, "error.html", {"heading": "Not allowed", "message": message}, status=403
        )
    if request.method != "POST":
        consequence = "Addresses that name this list will match nothing. No vote changes."
        back = reverse("gene-list", args=[genes.id])
        return ask_before_removing(request, genes.name, [consequence], back)
    genes.delete()
    return redirect("gene-lists")


def _draft(request: HttpRequest) -> GeneList:
    """What the form holds: what was sent, a stored list to change, or genes to start from."""
    if request.method == "POST":
        text, taxon = request.POST.get("genes", ""), whole_number(request.POST, "taxon")
        return GeneList(name=typed(request.POST, "name"), text=text, taxon=taxon)
    stored = GeneList.objects.filter(id=whole_number(request.GET, "copy")).first()
    taxon = whole_number(request.GET, "taxon") or HUMAN.taxon
    return stored or GeneList(text=request.GET.get("genes", ""), taxon=taxon)
