"""A paper's page: its text, and beside it its pairs."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from curation.evidence.organisms import standing_choices
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence
from curation.models.votes import Facet, Reason
from curation.presentation.cards import Card
from curation.presentation.paper_text import PaperText, shift_into
from curation.queries.filters import Filters
from curation.queries.history import last_action, votes_on
from curation.queries.papers import corrected_names, last_finished, standing_abstract
from curation.queries.precision import Precision, vote_totals
from curation.queries.recall import UNDECIDED
from curation.requests import curator, found, wants_fragment, whole_number
from curation.review.paper_pairs import PaperPair, State, next_open, pairs_of
from curation.review.sentences import sentences_of
from curation.roles import Role, role_of


@require_safe
def paper_page(request: HttpRequest, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(Paper.objects.select_related("curator"), id=paper_id)
    abstract, user = found(standing_abstract(paper)), curator(request)
    if wants_fragment(request) and _needs_new_text(request, abstract):
        query = request.GET.copy()
        query.pop("text", None)
        return HttpResponseClientRedirect(f"{request.path}?{query.urlencode()}".rstrip("?"))
    pairs, filters = pairs_of(paper, user), Filters.from_query(request.GET)
    pair = _chosen(request, pairs)
    context = {
        "paper": paper,
        "abstract": abstract,
        "filters": filters,
        "query": f"paper={paper.id}&{filters.query}".rstrip("&"),
        "can_vote": role_of(user) >= Role.CURATOR,
        "reasons": Reason.values,
        "pairs": pairs,
        "pair": pair,
    }
    if pair:
        context |= _sentences_context(request, abstract, pair, context["query"])
    if "skip" in request.GET:
        return render(request, "review/sentences.html", context)
    context |= _surroundings(request, abstract, pairs, pair)
    if wants_fragment(request):
        return render(request, "papers/workbench.html", context)
    evidence = Evidence.objects.filter(paper=paper, is_active=True).defer("graph", "suggested")
    in_order = evidence.prefetch_related("abstract").order_by("-in_paper", "-score")
    context["text"] = PaperText(abstract, corrected_names(paper), in_order).html
    return render(request, "papers/page.html", context)


def _needs_new_text(request: HttpRequest, abstract: Abstract) -> bool:
    """The text stays in place while only the pairs beside it change."""
    is_here = urlsplit(request.headers.get("HX-Current-URL", request.path)).path == request.path
    asked = request.GET.get("text")
    is_extracted = asked == "extracted" and abstract.state != Abstract.State.WAITING
    return not is_here or asked == "new" or is_extracted


def _chosen(request: HttpRequest, pairs: list[PaperPair]) -> PaperPair | None:
    """The one that was asked for or, after a vote or at first, the next that is open."""
    sentence, relation = (whole_number(request.GET, name) for name in ("sentence", "pair"))
    with_sentence = (one for one in pairs if any(row.id == sentence for row in one.sentences))
    asked = next(with_sentence, None) or next((p for p in pairs if p.relation.id == relation), None)
    return asked or next_open(pairs, whole_number(request.GET, "after"))


def _sentences_context(
    request: HttpRequest, abstract: Abstract, pair: PaperPair, query: object
) -> dict[str, Any]:
    user, relation = curator(request), pair.relation
    skip, first = whole_number(request.GET, "skip"), whole_number(request.GET, "sentence")
    further = pair.further if "after" in request.GET else 0
    first = first or further
    sentences = sentences_of(relation, user, skip, first, paper_id=abstract.paper_id)
    votes, shown = votes_on(sentences, user), skip + len(sentences)
    records = vote_totals(samples=relation.is_sample)[Facet.FINDER]
    return {
        "relation": relation,
        "cards": [
            Card(
                one,
                *votes[one.id],
                records.get(one.finder, Precision()).sentences,
                shift_into(abstract, one),
            )
            for one in sentences
        ],
        "first": first,
        "is_further": bool(further),
        "shown": shown,
        "unshown": len(pair.sentences) - shown,
        "more_url": f"{request.path}?{query}&pair={relation.id}",
    }


def _surroundings(
    request: HttpRequest, abstract: Abstract, pairs: list[PaperPair], pair: PaperPair | None
) -> dict[str, Any]:
    user, place = curator(request), pairs.index(pair) if pair else len(pairs)
    last, finished = last_action(user), last_finished(user)
    is_finish_last = finished and finished.changed and (not last or finished.changed > last.created)
    undecided = Evidence.objects.filter(UNDECIDED, paper=abstract.paper_id)
    return {
        "previous": pairs[place - 1] if place else None,
        "following": pairs[place + 1] if place + 1 < len(pairs) else None,
        "open": sum(one.state == State.OPEN for one in pairs),
        "accepted": sum(one.state == State.ACCEPTED for one in pairs),
        "undecided": hasattr(abstract, "full_reading") and undecided.count(),
        "organism_choice": next(iter(standing_choices([abstract.paper_id])), None),
        "last": finished if is_finish_last else last,
    }
