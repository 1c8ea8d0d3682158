"""The forms of a paper's page: adding a pair, marking a name, and setting the organism."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from curation.actions import corrections
from curation.actions.additions import Named, add_interaction, mark_as_read
from curation.actions.papers import take_up
from curation.models.papers import Abstract
from curation.models.proteins import OrganismChoice
from curation.presentation.marks import between_names
from curation.queries.papers import corrected_names
from curation.queries.places import best_places, occurrences
from curation.queries.proteins import current_lexicon, usual_taxon
from curation.requests import curator, refusal, typed, whole_number
from curation.views.forms import TYPES, InteractionForm, first_error
from curation.views.meanings import chosen_protein, meanings_of, organism_with, organisms
from curation.views.navigation import paper_of, queue_of, show, to_paper
from extraction.errors import UserError
from extraction.proteins.identity import name_key
from extraction.text.spans import Span

_SIDES = ("first", "second")
_LONGEST_NAME = 100


@require_http_methods(["GET", "HEAD", "POST"])
def add_pair(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = _abstract(abstract_id)
    if request.method != "POST":
        names = {side: typed(request.GET, side) for side in _SIDES}
        context = {
            **_form_context(request, abstract, names),
            **_places_context(request, abstract),
            "types": TYPES,
        }
        return render(request, "papers/add_pair.html", context)
    form = InteractionForm(request.POST)
    if not form.is_valid():
        return refusal(first_error(form))
    said, offsets = form.cleaned_data, list(map(int, form.cleaned_data["place"].split()))
    try:
        first, second = (
            Named(
                span,
                chosen_protein(
                    _name_at(abstract, span), said[f"{side}_protein"], said[f"{side}_taxon"]
                ),
            )
            for side, span in zip(_SIDES, (Span(*offsets[:2]), Span(*offsets[2:])), strict=True)
        )
        added = add_interaction(
            curator(request), abstract, (first, second), said["type"], first_acts=said["first_acts"]
        )
    except UserError as error:
        return refusal(error)
    take_up(curator(request), abstract.paper_id)
    return to_paper(request, abstract.paper_id, f"&sentence={added.id}&text=new")


@require_safe
def places(request: HttpRequest, abstract_id: int) -> HttpResponse:
    return render(request, "papers/places.html", _places_context(request, _abstract(abstract_id)))


@require_safe
def meanings(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = _abstract(abstract_id)
    name, search = (max(typed(request.GET, f"{s}{end}") for s in _SIDES) for end in ("", "_search"))
    keys = {name_key(one.name): one.key for one in corrected_names(abstract.paper)}
    context = _meanings(name, search, keys, usual_taxon(abstract.paper))
    return render(request, "papers/meanings.html", {"meanings": context})


@require_http_methods(["GET", "HEAD", "POST"])
def mark_name(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = _abstract(abstract_id)
    if request.method != "POST":
        context = _form_context(request, abstract, {"first": typed(request.GET, "first")})
        return render(request, "papers/mark_name.html", context)
    key, taxon = request.POST.get("first_protein", ""), whole_number(request.POST, "first_taxon")
    try:
        name = _name_at(abstract, occurrences(typed(request.POST, "first"), abstract.text)[0])
        corrections.mark_name(
            curator(request), abstract.paper, name, chosen_protein(name, key, taxon)
        )
    except UserError as error:
        return refusal(error)
    return to_paper(request, abstract.paper_id)


@require_http_methods(["GET", "HEAD", "POST"])
def set_organism(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = _abstract(abstract_id)
    if request.method != "POST":
        return render(request, "papers/organism.html", _form_context(request, abstract, {}))
    if not (organism := organism_with(whole_number(request.POST, "taxon"))):
        return refusal("Choose an organism.")
    try:
        corrections.set_organism(curator(request), abstract.paper, organism)
    except UserError as error:
        return refusal(error, 409)
    return to_paper(request, abstract.paper_id, "&text=new")


@require_POST
def undo_organism(request: HttpRequest, choice_id: int) -> HttpResponse:
    choice = get_object_or_404(OrganismChoice, id=choice_id)
    try:
        corrections.undo_organism(curator(request), choice)
    except UserError as error:
        return refusal(error, 409)
    if paper_of(request):
        return to_paper(request, choice.paper_id, "&text=new")
    return show(None, queue_of(request))


@require_POST
def mark_read(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = _abstract(abstract_id)
    mark_as_read(curator(request), abstract, "read" in request.POST)
    return to_paper(request, abstract.paper_id)


def _abstract(abstract_id: int) -> Abstract:
    return get_object_or_404(Abstract.objects.select_related("paper"), id=abstract_id)


def _name_at(abstract: Abstract, span: Span) -> str:
    name = span.of(abstract.text)
    if not name.strip() or len(name) != span.end - span.start or len(name) > _LONGEST_NAME:
        raise UserError(f"A name must be in the text, and have up to {_LONGEST_NAME} characters.")
    return name


def _form_context(
    request: HttpRequest, abstract: Abstract, names: dict[str, str]
) -> dict[str, Any]:
    tagged, taxon = corrected_names(abstract.paper), usual_taxon(abstract.paper)
    keys = {name_key(one.name): one.key for one in tagged}
    return {
        "abstract": abstract,
        "sides": [(side, name, _meanings(name, "", keys, taxon)) for side, name in names.items()],
        "known_names": sorted({one.name for one in tagged}),
        "organisms": organisms(),
        "taxon": taxon,
    }


def _meanings(name: str, search: str, keys: dict[str, str], taxon: int | None) -> dict[str, Any]:
    """Only what the paper's text already shows for the name is chosen in advance."""
    tagged = None if search else current_lexicon().protein(keys.get(name_key(name), ""))
    return {**meanings_of(search or name, taxon), "tagged": tagged}


def _places_context(request: HttpRequest, abstract: Abstract) -> dict[str, Any]:
    """A name that was selected in the text comes with its offset."""

    def spans(side: str) -> list[Span]:
        name, start = typed(request.GET, side), whole_number(request.GET, f"{side}_at")
        if request.GET.get(f"{side}_at") and abstract.text.startswith(name, start):
            return [Span(start, start + len(name))]
        return occurrences(name, abstract.text)

    if not all(typed(request.GET, side) for side in _SIDES):
        return {}
    try:
        found = best_places(abstract, *map(spans, _SIDES))
    except UserError as error:
        return {"problem": error}
    return {
        "places": [
            (f"{a.start} {a.end} {b.start} {b.end}", between_names(abstract, a, b))
            for a, b in found
        ]
    }
