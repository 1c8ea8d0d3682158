"""What the review screen loads only when it is asked for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from curation.models.relations import Evidence, Relation
from curation.presentation.diagram import diagram_of
from curation.presentation.marks import marked
from curation.queries.history import MOST_LISTED, history_of
from curation.queries.places import paragraph_at
from curation.requests import curator
from extraction.text.spans import Span


@require_safe
def history(request: HttpRequest, relation_id: int) -> HttpResponse:
    relation = get_object_or_404(Relation, id=relation_id)
    context = {
        "relation": relation,
        "events": history_of(relation, curator(request)),
        "most": MOST_LISTED,
    }
    return render(request, "review/history.html", context)


@require_safe
def abstract(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(Evidence.objects.select_related("abstract"), id=evidence_id)
    text = evidence.abstract
    title, paragraph = (
        Span(0, len(text.title)),
        paragraph_at(text, max(evidence.sentence_start, len(text.title) + 1)),
    )
    context = {"title": marked(evidence, title), "body": marked(evidence, paragraph)}
    return render(request, "review/abstract.html", {**context, "evidence": evidence})


@require_safe
def whole_graph(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(Evidence.objects.select_related("abstract"), id=evidence_id)
    context = {"evidence": evidence, "diagram": diagram_of(evidence, whole=True)}
    return render(request, "review/graph.html", context)
