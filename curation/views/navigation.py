"""A curator's place in the review, as it stands in the URL."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.actions.papers import take_up
from curation.models.relations import Relation, Status
from curation.queries.filters import Filters
from curation.requests import curator, whole_number
from curation.review import next_step
from curation.review.next_step import RELATION, SENTENCE, Audit, Step
from curation.review.queue import Cursor, Queue


def queue_of(request: HttpRequest) -> Queue:
    return Queue.from_query(request.GET, curator(request).id)


def audit_of(request: HttpRequest) -> Audit | None:
    level, resume = request.GET.get("audit", ""), Cursor.parse(request.GET.get("resume", ""))
    return Audit(level, resume) if level in (RELATION, SENTENCE) else None


def paper_of(request: HttpRequest) -> int:
    """The paper on whose page the curator is at work, or 0 in the queue."""
    return whole_number(request.GET, "paper")


def to_paper(request: HttpRequest, paper_id: int, more: str = "") -> HttpResponse:
    query = f"{Filters.from_query(request.GET).query}{more}".lstrip("&")
    return HttpResponseRedirect(reverse("paper", args=[paper_id]) + (query and f"?{query}"))


def show(relation: Relation | None, queue: Queue, more: str = "") -> HttpResponse:
    is_shown = relation and relation.status != Status.WITHDRAWN
    return _take(Step(relation.id) if relation and is_shown else None, queue, more)


def show_again(
    request: HttpRequest, relation: Relation | None, evidence_id: int | None, paper_id: int | None
) -> HttpResponse:
    """After an undo or a correction: its sentence, in the view where the curator is."""
    sentence = f"&sentence={evidence_id}" if evidence_id else ""
    if paper_of(request):
        pair = f"&pair={relation.id}" if relation else ""
        return to_paper(request, paper_id or paper_of(request), pair + sentence)
    return show(relation, queue_of(request), sentence)


def after_vote(request: HttpRequest, relation: Relation, *, is_last: bool = False) -> HttpResponse:
    user, queue, audit = curator(request), queue_of(request), audit_of(request)
    if paper_id := paper_of(request):
        take_up(user, paper_id)
        return to_paper(request, paper_id, f"&after={relation.id}")
    return _take(next_step.after_vote(user, relation, queue, audit, is_last=is_last), queue)


def move_past(request: HttpRequest, place: Cursor) -> HttpResponse:
    queue = queue_of(request)
    return _take(next_step.after_place(curator(request), queue, place), queue)


@require_POST
def start_audit(request: HttpRequest) -> HttpResponse:
    return _take(next_step.drawn_for_audit(curator(request), Audit(RELATION)), queue_of(request))


def _take(step: Step | None, queue: Queue, more: str = "") -> HttpResponse:
    if not step:
        return redirect(f"{reverse('review')}?{queue.tab(queue.status).query}{more}")
    audit = step.audit.query if step.audit else ""
    sentence = f"&sentence={step.sentence_id}" if step.sentence_id else ""
    address = reverse("relation", args=[step.relation_id])
    return HttpResponseRedirect(f"{address}?{queue.query}{audit}{sentence}{more}")
