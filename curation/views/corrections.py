"""The form that corrects one of a sentence's two proteins, and undoing a correction."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from curation.actions import correcting
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, Evidence, Side
from curation.presentation.cards import Card
from curation.queries.corrections import reach_of
from curation.queries.proteins import current_lexicon
from curation.queries.queue import Cursor, Queue
from curation.views.moving import move_past, queue_of, show
from curation.views.requests import curator, refusal, typed, wants_fragment, whole_number
from extraction.errors import UserError
from extraction.proteins.identity import Protein, unidentified
from extraction.proteins.search import search_lexicon


@require_http_methods(["GET", "HEAD", "POST"])
def correction(request: HttpRequest, evidence_id: int) -> HttpResponse:
    current = Evidence.objects.filter(CURRENT).select_related(
        "abstract", "relation__a", "relation__b"
    )
    evidence = get_object_or_404(current, id=evidence_id)
    values = request.POST if request.method == "POST" else request.GET
    card = Card(evidence)
    # By its place in the text, which stays the same when regrouping swaps the sides.
    side = card.sides[values.get("name") == "second"]
    queue = queue_of(request)
    if request.method == "POST":
        return _correct(request, evidence, side, queue)
    lexicon, search = current_lexicon(), typed(values, "search") or side.name
    context = {
        "evidence": evidence,
        "card": card,
        "queue": queue,
        "names": zip(("first", "second"), card.sides, strict=True),
        "side": side,
        "search": search,
        "results": search_lexicon(lexicon, search),
    }
    if "search" in values:
        return render(request, "names/results.html", context)
    organisms = sorted(
        {one.name: one for one in lexicon.organisms}.values(), key=lambda o: o.name.lower()
    )
    context |= {"organisms": organisms, "reach": reach_of(evidence, side)}
    return render(request, "names/form.html", context)


@require_POST
def undo_correction(request: HttpRequest, correction_id: int) -> HttpResponse:
    correcting.undo_correction(curator(request), get_object_or_404(Correction, id=correction_id))
    if wants_fragment(request):
        return show(None, queue_of(request))
    return redirect("names")


def _correct(request: HttpRequest, evidence: Evidence, side: Side, queue: Queue) -> HttpResponse:
    try:
        protein = _chosen(request, side)
    except UserError as error:
        return refusal(error)
    before, everywhere = evidence.relation, request.POST.get("scope") == "everywhere"
    correcting.correct(curator(request), evidence, side.letter, protein, everywhere=everywhere)
    evidence.refresh_from_db()
    if evidence.is_active:
        return show(evidence.relation, queue, f"&sentence={evidence.id}")
    before.refresh_from_db()
    return show(before, queue) if queue.holds(before) else move_past(request, Cursor.at(before))


def _chosen(request: HttpRequest, side: Side) -> Protein | None:
    lexicon, choice = current_lexicon(), request.POST.get("protein", "")
    if choice == "none":
        return None
    if choice == "unidentified":
        taxon = whole_number(request.POST, "taxon")
        if organism := next((one for one in lexicon.organisms if one.taxon == taxon), None):
            return unidentified(side.name, organism)
    if protein := lexicon.protein(choice):
        return protein
    raise UserError("Choose what the name means.")
