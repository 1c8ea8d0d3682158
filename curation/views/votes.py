"""Each vote answers with the way to the next thing to read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from curation.actions import votes
from curation.models.relations import Evidence, Verdict
from curation.models.votes import Reason, Vote
from curation.presentation.cards import Card
from curation.presentation.experiments import ShownExperiments
from curation.queries.history import own_vote
from curation.requests import curator, found, refusal, typed, whole_number
from curation.review.sentences import sentence_with
from curation.views.forms import TYPES, VoteForm, first_error
from curation.views.navigation import after_vote, paper_of, show_again
from extraction.errors import UserError
from extraction.methods import EFFECTS, HOSTS, search_methods


@require_POST
def vote(request: HttpRequest, evidence_id: int) -> HttpResponse:
    evidence = found(sentence_with(evidence_id))
    form = VoteForm(request.POST)
    if not form.is_valid():
        return refusal(first_error(form))
    try:
        relation = votes.vote_on_evidence(
            curator(request),
            evidence,
            Verdict(form.cleaned_data["verdict"]),
            form.extras(evidence),
            override="override" in request.POST,
            shown=whole_number(request.POST, "shown"),
            as_ruling="ruling" in request.POST,
        )
    except UserError as error:
        return refusal(error, 409)
    return after_vote(request, relation)


@require_safe
def dialog(request: HttpRequest, evidence_id: int, template: str) -> HttpResponse:
    evidence = get_object_or_404(
        Evidence.objects.select_related("abstract", "relation__a", "relation__b"), id=evidence_id
    )
    own = own_vote(curator(request), evidence)
    context = {
        "evidence": evidence,
        "card": Card(evidence),
        "own": own,
        "kind": own.kind if own and own.kind and evidence.pending else evidence.kind,
        "reasons": Reason,
        "types": TYPES,
        "experiments": ShownExperiments.of(evidence, own),
        "methods": search_methods(""),
        "hosts": HOSTS,
        "effects": EFFECTS,
    }
    return render(request, template, context)


@require_safe
def methods(request: HttpRequest) -> HttpResponse:
    search = typed(request.GET, "experiment_search")
    context = {"methods": search_methods(search), "search": search}
    return render(request, "review/methods.html", context)


@require_POST
def reject_relation(request: HttpRequest, relation_id: int) -> HttpResponse:
    through, as_ruling = whole_number(request.POST, "through"), "ruling" in request.POST
    sentences = whole_number(request.POST, "sentences")
    try:
        relation = votes.reject_relation(
            curator(request),
            relation_id,
            through,
            sentences=sentences,
            as_ruling=as_ruling,
            paper_id=paper_of(request) or None,
        )
    except UserError as error:
        return refusal(error, 409)
    return after_vote(request, relation, is_last=relation.newest <= through)


@require_POST
def undo(request: HttpRequest, vote_id: int) -> HttpResponse:
    undone = get_object_or_404(Vote, id=vote_id, user=curator(request))
    relation = votes.undo(curator(request), undone)
    paper_id = undone.evidence.paper_id if undone.evidence else undone.paper_id
    return show_again(request, relation, undone.evidence_id, paper_id)
