"""The review screen: the queue beside one relation."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from curation.jobs.schedule import is_work_waiting
from curation.models.imports import Import
from curation.models.relations import WITHOUT_VERDICT, Relation, Status
from curation.models.votes import Facet, Reason
from curation.presentation.cards import Card
from curation.queries.history import last_action, votes_on
from curation.queries.imports import has_samples
from curation.queries.precision import Precision, vote_totals
from curation.queries.proteins import orthologous_relations
from curation.queries.teams import colleagues_at
from curation.requests import curator, found, wants_fragment, whole_number
from curation.review.assignments import hand_out
from curation.review.next_step import SENTENCE
from curation.review.queue import (
    PAGE_SIZE,
    TABS,
    WAITING,
    Cursor,
    Entry,
    Queue,
    listed,
    shown_relation,
    successor_of,
)
from curation.review.sentences import first_denial, sentences_of
from curation.roles import Role, role_of
from curation.views.navigation import audit_of, queue_of, show


@require_safe
def review(request: HttpRequest, relation_id: int | None = None) -> HttpResponse:
    user, queue, audit = curator(request), queue_of(request), audit_of(request)
    relation = shown_relation(relation_id) if relation_id else None
    if relation_id is not None and not relation:
        emptied, sentence = get_object_or_404(Relation, id=relation_id), _sentence(request)
        successor = successor_of(relation_id, sentence)
        return show(successor, queue, f"&sentence={sentence}&emptied={emptied.id}")
    if relation and not audit and queue.status not in queue.tabs_of(relation):
        queue = queue.tab(queue.tabs_of(relation)[0])
    page = queue.page()
    if not relation and not page and (paper := queue.filters.paper_without_pairs):
        return _leave_for(request, reverse("paper", args=[paper]))
    own = queue.entry_of(Cursor.at(relation)) if relation else None
    is_elsewhere = own and not audit and not queue.spans(page, own.place)
    if relation and own and is_elsewhere and queue.holds(relation):
        queue = queue.starting_at(own.place)
        page = queue.page()
    entries = (queue.anchored_at(own.place) if own else queue).entries(page)
    can_vote = role_of(user) >= Role.CURATOR
    on_page = [place.id for entry in entries for place in entry.places]
    if candidates := [relation.id] if relation else on_page:
        chosen = hand_out(user, candidates) if can_vote else candidates[0]
        relation = relation or shown_relation(chosen)
        own = own or next(entry for entry in entries if chosen in entry.everyone)
        queue = queue.anchored_at(own.place)
    last = last_action(user) if can_vote else None
    context = {
        "last": last,
        **_queue_context(queue, page, entries, relation, colleagues_at(user)),
        "has_samples": has_samples(),
        "can_vote": can_vote,
        "reasons": Reason.values,
        "emptied": _emptied(request),
    }
    if relation:
        context |= _sentences_context(request, relation, queue)
        context["orthologous"] = orthologous = orthologous_relations(relation)
        context["kindred"] = _kindred(own, [relation, *orthologous])
        is_undecided = relation.status in WITHOUT_VERDICT or (
            relation.status == Status.DISPUTED and user.is_superuser
        )
        context["can_reject"] = can_vote and is_undecided and not context["is_one_sentence"]
    else:
        context |= {"has_imports": Import.objects.exists(), "is_working": is_work_waiting()}
    template = "review/workbench.html" if wants_fragment(request) else "review/page.html"
    return render(request, template, context)


@require_safe
def more_sentences(request: HttpRequest, relation_id: int) -> HttpResponse:
    relation = found(shown_relation(relation_id))
    context = _sentences_context(request, relation, queue_of(request))
    return render(request, "review/sentences.html", context)


def _leave_for(request: HttpRequest, address: str) -> HttpResponse:
    """A plain redirect would put that page inside the review screen."""
    return HttpResponseClientRedirect(address) if wants_fragment(request) else redirect(address)


def _kindred(entry: Entry | None, shown: list[Relation]) -> list[Relation]:
    """The rest of a merged entry: the same pair with a family, or with its members."""
    ids = [one for one in entry.everyone if all(one != r.id for r in shown)] if entry else []
    by_id = Relation.objects.select_related("a", "b").in_bulk(ids)
    return [by_id[one] for one in ids if one in by_id]


def _sentence(request: HttpRequest) -> int:
    return whole_number(request.GET, "sentence")


def _emptied(request: HttpRequest) -> Relation | None:
    """The relation that was asked for, where it has no sentence left."""
    if number := whole_number(request.GET, "emptied"):
        return Relation.objects.filter(id=number, status=Status.WITHDRAWN).first()
    return None


def _queue_context(
    queue: Queue,
    page: list[Cursor],
    entries: list[Entry],
    current: Relation | None,
    taken: dict[int, str],
) -> dict[str, Any]:
    earlier, counts = queue.previous_page(), queue.counts()
    places, beyond = [place for entry in entries for place in entry.places], page[PAGE_SIZE:]
    if beyond and current and places[-1:] == [Cursor.at(current)]:
        beyond = queue.after(places[-1], 1)  # the next by rank may stand in an entry above
    around = [place.id for place in (*earlier[-1:], *places, *beyond)]
    position = around.index(current.id) if current and current.id in around else None
    ahead = around[position + 1 :] if position is not None else []
    return {
        "queue": queue,
        "tabs": [
            (label, queue.tab(tab), counts.get(tab))
            for tab, label in TABS.items()
            if counts.get(tab) or tab == queue.status or tab not in (WAITING, Status.DISPUTED)
        ],
        "entries": entries,
        "relations": listed(places),
        "colleagues": taken,
        "colleague": current and taken.get(current.id),
        "earlier": queue.starting_at(earlier[0]) if earlier else None,
        "later": queue.starting_at(page[-1]) if len(page) > PAGE_SIZE else None,
        "previous": around[position - 1] if position else None,
        "following": min(ahead, key=lambda one: one in taken, default=None),
    }


def _sentences_context(request: HttpRequest, relation: Relation, queue: Queue) -> dict[str, Any]:
    user, audit = curator(request), audit_of(request)
    skip, first = whole_number(request.GET, "skip"), _sentence(request)
    is_one_sentence = audit and audit.level == SENTENCE
    matching = None if queue.filters.problem else queue.filters.of_evidence
    sentences = sentences_of(relation, user, skip, first, matching)
    sentences = sentences[: 1 if is_one_sentence else None]
    votes = votes_on(sentences, user)
    records = vote_totals(samples=relation.is_sample)[Facet.FINDER]
    shown = skip + len(sentences)
    return {
        "relation": relation,
        "cards": [
            Card(one, *votes[one.id], records.get(one.finder, Precision()).sentences)
            for one in sentences
        ],
        "denial": first_denial(relation),
        "shown": shown,
        "unshown": 0 if is_one_sentence else relation.sentences - shown,
        "first": first,
        "is_one_sentence": is_one_sentence,
        "audit": audit,
        "query": queue.query + (audit.query if audit else ""),
        "can_vote": role_of(user) >= Role.CURATOR,
    }
