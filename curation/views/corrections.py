"""The form that corrects one of a sentence's two proteins, and undoing a correction."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from curation.actions import corrections
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, Evidence, Side
from curation.presentation.cards import Card
from curation.queries.corrections import spelt
from curation.queries.plain_sql import count_up_to
from curation.requests import curator, refusal, typed, wants_fragment, whole_number
from curation.review.queue import Cursor, Queue
from curation.views.meanings import chosen_protein, meanings_of, organisms
from curation.views.navigation import move_past, paper_of, queue_of, show, show_again, to_paper
from extraction.errors import UserError

_MOST_COUNTED = 999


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
    context = {
        "evidence": evidence,
        "card": card,
        "query": f"{queue.query}&paper={paper_of(request)}" if paper_of(request) else queue.query,
        "names": zip(("first", "second"), card.sides, strict=True),
        "side": side,
        **meanings_of(typed(values, "search") or side.name, side.protein.taxon),
    }
    if "search" in values:
        return render(request, "names/results.html", context)
    context |= {"organisms": organisms(), "reach": count_up_to(_MOST_COUNTED, spelt(side.spelling))}
    return render(request, "names/form.html", context)


@require_POST
def undo_correction(request: HttpRequest, correction_id: int) -> HttpResponse:
    undone = get_object_or_404(Correction, id=correction_id)
    try:
        corrections.undo_correction(curator(request), undone)
    except UserError as error:
        if wants_fragment(request):
            return refusal(error, 409)
        messages.error(request, str(error))
    if not wants_fragment(request):
        return redirect("names")
    sentence = Evidence.objects.filter(id=undone.evidence_id or 0).first()
    relation = sentence.relation if sentence else None
    return show_again(request, relation, undone.evidence_id, undone.paper_id)


def _correct(request: HttpRequest, evidence: Evidence, side: Side, queue: Queue) -> HttpResponse:
    key, taxon = request.POST.get("protein", ""), whole_number(request.POST, "taxon")
    before, everywhere = evidence.relation, request.POST.get("scope") == "everywhere"
    try:
        protein = None if key == "none" else chosen_protein(side.name, key, taxon)
        corrections.correct(curator(request), evidence, side.letter, protein, everywhere=everywhere)
    except UserError as error:
        return refusal(error)
    evidence.refresh_from_db()
    if evidence.is_active:
        return show_again(request, evidence.relation, evidence.id, evidence.paper_id)
    if paper_of(request):
        return to_paper(request, evidence.paper_id, f"&after={before.id}")
    before.refresh_from_db()
    return show(before, queue) if queue.holds(before) else move_past(request, Cursor.at(before))
