"""The review screen: the queue beside one relation."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from curation.actions.work import is_work_waiting
from curation.models.imports import Import
from curation.models.relations import Evidence, Relation, Status
from curation.models.votes import Vote
from curation.presentation.cards import Card
from curation.presentation.diagram import diagram_of
from curation.presentation.marks import marked
from curation.queries.corrections import corrections
from curation.queries.imports import has_samples
from curation.queries.proteins import orthologous_relations
from curation.queries.queue import MOST_COUNTED, PAGE_SIZE, TABS, Queue
from curation.queries.sentences import sentence_totals, sentences_of
from curation.views.requests import curator, wants_fragment, whole_number
from extraction.text.spans import Span

_SHOWN_RELATIONS = Relation.objects.exclude(status=Status.WITHDRAWN).select_related("a", "b")


@require_safe
def review(request: HttpRequest, relation_id: int | None = None) -> HttpResponse:
    queue = Queue.from_query(request.GET)
    relation = get_object_or_404(_SHOWN_RELATIONS, id=relation_id) if relation_id else None
    if relation and relation.status != queue.status:
        queue = queue.tab(relation.status)
    page = queue.page()
    if relation and relation not in page[:PAGE_SIZE] and queue.holds(relation):
        queue = queue.starting_at(relation)
        page = queue.page()
    relation = relation or next(iter(page), None)
    context = {
        **_queue_context(queue, page, relation),
        **_last_action(curator(request)),
        "has_samples": has_samples(),
    }
    if relation:
        context |= {**_sentences_context(relation, 0), "totals": sentence_totals(relation)}
        context["orthologous"] = orthologous_relations(relation)
    else:
        context |= {"has_imports": Import.objects.exists(), "is_working": is_work_waiting()}
    template = "review/workbench.html" if wants_fragment(request) else "review/page.html"
    return render(request, template, context)


@require_safe
def more_sentences(request: HttpRequest, relation_id: int) -> HttpResponse:
    relation = get_object_or_404(_SHOWN_RELATIONS, id=relation_id)
    context = _sentences_context(relation, whole_number(request.GET, "skip"))
    return render(
        request, "review/sentences.html", {**context, "queue": Queue.from_query(request.GET)}
    )


@require_safe
def abstract(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(Evidence.objects.select_related("abstract"), id=evidence_id)
    record = evidence.abstract.record
    title, body = Span(0, len(record.title)), Span(len(record.title) + 1, len(record.text))
    context = {"title": list(marked(evidence, title)), "body": list(marked(evidence, body))}
    return render(request, "review/abstract.html", context)


@require_safe
def whole_graph(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(Evidence.objects.select_related("abstract"), id=evidence_id)
    context = {"evidence": evidence, "diagram": diagram_of(evidence, whole=True)}
    return render(request, "review/graph.html", context)


def _last_action(user: User) -> dict[str, Any]:
    """What Undo would take back."""
    votes = Vote.objects.standing().filter(user=user)
    vote = votes.select_related("relation__a", "relation__b").first()
    correction = corrections().filter(user=user, undone_by=None).first()
    if correction and (not vote or correction.created > vote.created):
        return {"last_correction": correction}
    return {"last_vote": vote}


def _queue_context(queue: Queue, page: list[Relation], current: Relation | None) -> dict[str, Any]:
    earlier = queue.previous_page()
    around = [*earlier[-1:], *page]
    position = around.index(current) if current in around else None
    return {
        "queue": queue,
        "tabs": [(tab, queue.tab(tab), queue.tab(tab).count()) for tab in TABS],
        "most_counted": MOST_COUNTED,
        "relations": page[:PAGE_SIZE],
        "earlier": queue.starting_at(earlier[0]) if earlier else None,
        "later": queue.starting_at(page[-1]) if len(page) > PAGE_SIZE else None,
        "previous": around[position - 1] if position else None,
        "following": next(iter(around[position + 1 :]), None) if position is not None else None,
    }


def _sentences_context(relation: Relation, skip: int) -> dict[str, Any]:
    cards = [Card(evidence) for evidence in sentences_of(relation, skip)]
    shown = skip + len(cards)
    return {
        "relation": relation,
        "cards": cards,
        "shown": shown,
        "unshown": relation.sentences - shown,
    }
