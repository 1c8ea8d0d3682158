"""The Names page: curators' corrections, and the administrator's gene tables."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from curation.actions import gene_tables
from curation.models.gene_tables import GeneTable, GeneUpload
from curation.queries.corrections import listed_corrections
from curation.queries.proteins import current_lexicon
from curation.requests import ask_before_removing, curator
from extraction.errors import UserError
from extraction.proteins.organisms import (
    USUAL_MEMBERS,
    VAGUE,
    Organism,
    organism_named,
    organism_of,
)


class GeneTableForm(forms.Form):
    file = forms.FileField()
    organism = forms.CharField(required=False, max_length=100)
    taxon = forms.IntegerField(required=False, min_value=1, max_value=10**9, label="NCBI taxon")
    replace = forms.BooleanField(required=False)

    def chosen_organism(self) -> Organism | None:
        name, taxon = self.cleaned_data["organism"], self.cleaned_data["taxon"]
        named = organism_named(name)
        named = named and USUAL_MEMBERS.get(named, named)
        if named and taxon and named not in VAGUE and taxon not in (named.taxon, *named.strains):
            raise UserError(
                f"“{name}” means {named.name}, whose taxon is {named.taxon} and not {taxon}. "
                "Correct one of the two, or leave it empty."
            )
        known = current_lexicon().all_organisms.values()
        return organism_of(name, taxon, known) if name or taxon else None


@require_safe
def names(request: HttpRequest) -> HttpResponse:
    return _page(request, GeneTableForm())


@require_safe
def regroupings(request: HttpRequest) -> HttpResponse:
    return render(request, "names/regrouping.html")


@require_POST
def load_table(request: HttpRequest) -> HttpResponse:
    form = GeneTableForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            return _page(request, form, status=400)
        file, organism = form.cleaned_data["file"], form.chosen_organism()
        upload = gene_tables.load_gene_table(
            curator(request), file, organism, replace=form.cleaned_data["replace"]
        )
    except UserError as error:
        form.add_error(None, str(error))
        return _page(request, form, status=400)
    said = f"The {upload.organism} table is being loaded. Stored abstracts are then read again."
    messages.success(request, said)
    return redirect("names")


@require_http_methods(["GET", "HEAD", "POST"])
def remove_table(request: HttpRequest, taxon: int) -> HttpResponse:
    if request.method != "POST":
        table = get_object_or_404(GeneTable.objects.defer("source"), taxon=taxon)
        consequences = [
            f"Its {table.size:,} genes go, and every abstract is extracted again without them.",
            "Every vote is kept, and so is each identifier that a curator has voted on or chosen.",
        ]
        return ask_before_removing(
            request, f"the gene table for {table.organism}", consequences, reverse("names")
        )
    gene_tables.remove_gene_table(curator(request), taxon)
    return redirect("names")


def _page(request: HttpRequest, form: GeneTableForm, status: int = 200) -> HttpResponse:
    context: dict[str, Any] = {
        "corrections": Paginator(listed_corrections(), 50).get_page(request.GET.get("page")),
        "tables": GeneTable.objects.defer("source").select_related("user").order_by("organism"),
        "uploads": GeneUpload.objects.defer("source").order_by("id"),
        "is_loading": GeneUpload.objects.filter(problem="").exists(),
        "form": form,
    }
    return render(request, "names/page.html", context, status=status)
