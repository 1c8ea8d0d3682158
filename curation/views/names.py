"""The Names page: curators' corrections, and the administrator's gene tables."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from curation.actions import gene_tables
from curation.models.proteins import GeneTable
from curation.queries.corrections import corrections
from curation.views.requests import curator
from extraction.errors import UserError
from extraction.proteins.organisms import HUMAN, Organism, organism_of


class GeneTableForm(forms.Form):
    file = forms.FileField()
    organism = forms.CharField(required=False, max_length=100)
    taxon = forms.IntegerField(required=False, min_value=1, max_value=10**9, label="NCBI taxon")

    def chosen_organism(self) -> Organism:
        name, taxon = self.cleaned_data["organism"], self.cleaned_data["taxon"]
        return organism_of(name, taxon) if name or taxon else HUMAN


@require_safe
def names(request: HttpRequest) -> HttpResponse:
    return _page(request, GeneTableForm())


@require_POST
def load_table(request: HttpRequest) -> HttpResponse:
    form = GeneTableForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            return _page(request, form, status=400)
        file, organism = form.cleaned_data["file"], form.chosen_organism()
        table = gene_tables.load_gene_table(curator(request), file, organism)
    except UserError as error:
        form.add_error(None, str(error))
        return _page(request, form, status=400)
    said = f"Loaded {table.size:,} {table.organism} genes. Stored abstracts are being read again."
    messages.success(request, said)
    return redirect("names")


@require_POST
def remove_table(request: HttpRequest, taxon: int) -> HttpResponse:
    gene_tables.remove_gene_table(curator(request), taxon)
    return redirect("names")


def _page(request: HttpRequest, form: GeneTableForm, status: int = 200) -> HttpResponse:
    context: dict[str, Any] = {
        "corrections": Paginator(corrections(), 50).get_page(request.GET.get("page")),
        "tables": GeneTable.objects.defer("genes").select_related("user").order_by("organism"),
        "form": form,
    }
    return render(request, "names/page.html", context, status=status)
