"""Where the review screen goes next: on through the queue, and now and then to the audit."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.models.relations import WITHOUT_VERDICT, Relation, Status
from curation.queries.precision import are_samples_shown
from curation.requests import curator
from curation.review.assignments import count_finished, hand_out
from curation.review.audit import ONE_IN, relations_to_audit, sentences_to_audit
from curation.review.queue import Cursor, Queue
from curation.review.sentences import awaits

RELATION, SENTENCE = "relation", "sentence"
_CANDIDATES = 25  # more than there are likely to be colleagues at work


class Audit(NamedTuple):
    """The item on screen was drawn at random. Without `resume`, another one follows it."""

    level: str
    resume: Cursor | None = None

    @property
    def query(self) -> str:
        return f"&audit={self.level}" + (f"&resume={self.resume}" if self.resume else "")


def queue_of(request: HttpRequest) -> Queue:
    return Queue.from_query(request.GET, curator(request).id)


def audit_of(request: HttpRequest) -> Audit | None:
    level, resume = request.GET.get("audit", ""), Cursor.parse(request.GET.get("resume", ""))
    return Audit(level, resume) if level in (RELATION, SENTENCE) else None


def show(relation: Relation | None, queue: Queue, more: str = "") -> HttpResponse:
    if relation and relation.status != Status.WITHDRAWN:
        return _to_relation(relation.id, queue, more)
    return redirect(f"{reverse('review')}?{queue.tab(queue.status).query}{more}")


def after_vote(request: HttpRequest, relation: Relation, *, is_last: bool = False) -> HttpResponse:
    """Stays with the relation while it needs more of this curator."""
    queue, audit = queue_of(request), audit_of(request)
    is_done = is_last or (audit and audit.level == SENTENCE) or not queue.holds(relation)
    if not is_done and relation.status in WITHOUT_VERDICT and queue.filters.of_evidence:
        is_done = not awaits(relation, curator(request), queue.filters.of_evidence)
    if not is_done:
        return show(relation, queue, audit.query if audit else "")
    if audit and not audit.resume:
        return _draw(request, Audit(_other(audit.level))) or redirect("review")
    place = audit.resume if audit and audit.resume else Cursor.at(relation)
    if queue.status == Status.OPEN and not queue.filters and not audit:
        turn, rest = divmod(count_finished(curator(request)), ONE_IN)
        level = RELATION if turn % 2 else SENTENCE
        if not rest and (drawn := _draw(request, Audit(level, place))):
            return drawn
    return move_past(request, place)


def move_past(request: HttpRequest, place: Cursor) -> HttpResponse:
    queue = queue_of(request)
    if following := [one.id for one in queue.after(place, _CANDIDATES)]:
        return _to_relation(hand_out(curator(request), following), queue)
    return show(None, queue)


@require_POST
def start_audit(request: HttpRequest) -> HttpResponse:
    return _draw(request, Audit(RELATION)) or redirect("review")


def _draw(request: HttpRequest, audit: Audit) -> HttpResponse | None:
    """Of the other level, if none of this one is left."""
    user, queue, samples = curator(request), queue_of(request), are_samples_shown()
    for level in (audit.level, _other(audit.level)):
        query = audit._replace(level=level).query
        if level == RELATION:
            if relations := relations_to_audit(user.id, _CANDIDATES, samples=samples):
                return _to_relation(hand_out(user, relations), queue, query)
        elif sentences := sentences_to_audit(user.id, _CANDIDATES, samples=samples):
            chosen = hand_out(user, [relation for relation, _ in sentences])
            sentence = next(one for relation, one in sentences if relation == chosen)
            return _to_relation(chosen, queue, f"{query}&sentence={sentence}")
    return None


def _to_relation(relation_id: int, queue: Queue, more: str = "") -> HttpResponse:
    return HttpResponseRedirect(f"{reverse('relation', args=[relation_id])}?{queue.query}{more}")


def _other(level: str) -> str:
    return SENTENCE if level == RELATION else RELATION
