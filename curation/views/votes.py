"""Each vote answers with the way to the next thing to read."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.actions import voting
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.votes import Vote
from curation.queries.queue import Queue
from curation.views.requests import curator, whole_number
from extraction.errors import UserError


@require_POST
def vote(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(Evidence, id=evidence_id)
    if (verdict := request.POST.get("verdict")) not in Verdict.values:
        return HttpResponse("The verdict must be accepted or rejected.", "text/plain", 400)
    override, shown = "override" in request.POST, whole_number(request.POST, "shown")
    return _vote_and_move_on(
        request,
        lambda: voting.vote_on_evidence(
            curator(request), evidence, Verdict(verdict), override=override, shown=shown
        ),
    )


@require_POST
def reject_relation(request: HttpRequest, relation_id: int) -> HttpResponse:
    through = whole_number(request.POST, "through")
    return _vote_and_move_on(
        request,
        lambda: voting.reject_relation(curator(request), relation_id, through),
    )


@require_POST
def undo(request: HttpRequest, vote_id: int) -> HttpResponse:
    undone = get_object_or_404(Vote, id=vote_id, user=curator(request))
    return show(voting.undo(curator(request), undone), Queue.from_query(request.GET))


def _vote_and_move_on(request: HttpRequest, cast_vote: Callable[[], Relation]) -> HttpResponse:
    queue = Queue.from_query(request.GET)
    try:
        relation = cast_vote()
    except UserError as error:
        return HttpResponse(str(error), "text/plain", 409)
    return show(relation if relation.status == queue.status else queue.after(relation), queue)


def show(relation: Relation | None, queue: Queue) -> HttpResponse:
    if relation and relation.status != Status.WITHDRAWN:
        return redirect(f"{reverse('relation', args=[relation.id])}?{queue.query}")
    return redirect(f"{reverse('review')}?{queue.tab(queue.status).query}")
