"""An abstract's own page, on which a curator adds what was missed."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from curation.actions.additions import Named, add_interaction, mark_as_read
from curation.models.papers import Abstract, papers_with
from curation.models.relations import Evidence
from curation.presentation.passages import passages_of, sentence_spans
from curation.queries.history import votes_on
from curation.queries.precision import are_samples_shown
from curation.queries.proteins import current_lexicon, usual_taxon
from curation.queries.recall import UNDECIDED, random_unread_abstract
from curation.requests import curator, refusal, typed, wants_fragment
from curation.views.forms import TYPES, InteractionForm, first_error
from curation.views.meanings import chosen_protein, organisms
from extraction.errors import UserError
from extraction.proteins.search import search_lexicon
from extraction.readers.pmids import parse_pmid

_SIDES = ("first", "second")
_ABSTRACTS = Abstract.objects.select_related("paper", "full_reading__user")


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    """By its PMID or, without one, at random."""
    if given := typed(request.GET, "pmid"):
        standing = Abstract.objects.exclude(state=Abstract.State.REPLACED)
        found = standing.filter(paper__in=papers_with([parse_pmid(given) or 0])).first()
        message = f"No stored abstract has the PMID “{given}”."
    else:
        found = random_unread_abstract(samples=are_samples_shown())
        message = "No abstract is left to read."
    if not found:
        return render(
            request, "error.html", {"heading": "No abstract", "message": message}, status=404
        )
    return redirect("abstract-page", found.id)


@require_safe
def page(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract, user = get_object_or_404(_ABSTRACTS, id=abstract_id), curator(request)
    evidence = Evidence.objects.filter(paper=abstract.paper, is_active=True).order_by("id")
    pairs = list(evidence.select_related("abstract", "relation__a", "relation__b"))
    votes = [vote for one in votes_on(pairs, user).values() for vote in one.voices]
    context = {
        "abstract": abstract,
        "passages": passages_of(abstract, pairs),
        "own_votes": [vote for vote in votes if vote.user == user],
        "undecided": evidence.filter(UNDECIDED).count(),
    }
    template = "abstracts/reading.html" if wants_fragment(request) else "abstracts/page.html"
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, abstract_id: int, start: int) -> HttpResponse:
    """`start` is that of the sentence."""
    abstract = get_object_or_404(_ABSTRACTS, id=abstract_id)
    sentence = next((span for span in sentence_spans(abstract) if span.start == start), None)
    if not sentence:
        raise Http404
    taxon = usual_taxon(abstract.paper)
    if request.method != "POST":
        context = {"sentence": sentence.of(abstract.record.text), "types": TYPES, "sides": _SIDES}
        return render(
            request, "abstracts/form.html", {**context, "organisms": organisms(), "taxon": taxon}
        )
    form = InteractionForm(request.POST)
    if not form.is_valid():
        return refusal(first_error(form))
    said = form.cleaned_data
    try:
        first, second = (
            Named(
                said[s], chosen_protein(said[s], said[f"{s}_protein"], said[f"{s}_taxon"] or taxon)
            )
            for s in _SIDES
        )
        add_interaction(
            curator(request),
            abstract,
            sentence,
            (first, second),
            said["type"],
            first_acts=said["first_acts"],
        )
    except UserError as error:
        return refusal(error)
    return redirect("abstract-page", abstract.id)


@require_safe
def meanings(request: HttpRequest) -> HttpResponse:
    name = max(typed(request.GET, f"{s}_search") or typed(request.GET, s) for s in _SIDES)
    proteins = search_lexicon(current_lexicon(), name) if name else []
    return render(request, "abstracts/meanings.html", {"proteins": proteins})


@require_POST
def mark(request: HttpRequest, abstract_id: int) -> HttpResponse:
    abstract = get_object_or_404(Abstract, id=abstract_id)
    mark_as_read(curator(request), abstract, "read" in request.POST)
    return redirect("abstract-page", abstract.id)
