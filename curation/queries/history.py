"""What a reader may see of votes. A blind vote stays hidden until its question is decided."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import F

from curation.models.proteins import Correction, OrganismChoice
from curation.models.relations import WITHOUT_VERDICT, Evidence, Relation
from curation.models.votes import Vote, VotedSentence
from curation.queries.corrections import corrections_of
from curation.queries.teams import blind_since

MOST_LISTED = 200


class Event(NamedTuple):
    """A vote or a correction, or the undoing of one."""

    when: datetime
    vote: Vote | None = None
    correction: Correction | None = None
    is_undo: bool = False
    counts: bool = True  # for this relation


def history_of(relation: Relation, reader: User) -> list[Event]:
    """Newest first."""
    counting = VotedSentence.objects.filter(counts_for=relation).values_list("vote", flat=True)
    ids = counting.union(
        Vote.objects.filter(relation=relation).values("id"),
        Vote.objects.filter(evidence__relation=relation).values("id"),
    )
    votes = (
        Vote.objects.filter(id__in=ids)
        .select_related("user", "evidence", "undoes", "relation__a", "relation__b")
        .defer("evidence__graph")
        .prefetch_related("evidence__abstract")
        .order_by("-id")[:MOST_LISTED]
    )
    since, is_decided = blind_since(), relation.sentences and relation.status not in WITHOUT_VERDICT
    counted, undone = set(counting.distinct()), {vote.undoes_id for vote in votes}
    events = [
        Event(
            vote.created,
            vote,
            is_undo=bool(vote.undoes_id),
            counts=bool(vote.undoes_id) or vote.id in counted or vote.id in undone,
        )
        for vote in votes
        if (vote.evidence.is_decided if vote.evidence else is_decided)
        or _is_open_to(reader, vote, since)
    ]
    for correction in corrections_of(relation)[:MOST_LISTED]:
        events.append(Event(correction.created, correction=correction))
        if correction.undone:
            events.append(Event(correction.undone, correction=correction, is_undo=True))
    return sorted(events, key=lambda event: event.when, reverse=True)[:MOST_LISTED]


class SentenceVotes(NamedTuple):
    voices: list[Vote]  # each curator's present vote, if the reader may see it
    judged_as: list[Relation]  # other pairs, as which it has votes that no longer count


def votes_on(sentences: list[Evidence], reader: User) -> dict[int, SentenceVotes]:
    voted = VotedSentence.objects.filter(evidence__in=sentences).select_related("vote__user")
    by_sentence = defaultdict(list)
    for one in voted.order_by("vote"):
        by_sentence[one.evidence_id].append(one)
    since = blind_since() if by_sentence else None
    return {one.id: _sorted_out(one, by_sentence[one.id], reader, since) for one in sentences}


def _sorted_out(
    sentence: Evidence, voted: list[VotedSentence], reader: User, since: datetime | None
) -> SentenceVotes:
    counting = [one.vote for one in voted if one.counts_for_id]
    own = [vote for vote in counting if vote.evidence_id]
    # A blind rejection of the whole relation, or a ruling, bears on a sentence that has a vote.
    whole = [
        vote for vote in counting if not vote.evidence_id and (vote.is_blind or vote.is_ruling)
    ]
    voices = {(vote.user_id, vote.is_ruling): vote for vote in (whole + own if own else ())}
    return SentenceVotes(
        [one for one in voices.values() if sentence.is_decided or _is_open_to(reader, one, since)],
        [*dict.fromkeys(one.vote.relation for one in voted if not one.counts_for_id)],
    )


def _is_open_to(reader: User, vote: Vote, since: datetime | None) -> bool:
    return vote.user_id == reader.id or not vote.needs_second(since)


def own_vote(user: User, sentence: Evidence) -> Vote | None:
    return Vote.objects.counting().filter(user=user, evidence=sentence).order_by("-id").first()


def last_action(user: User) -> Vote | Correction | OrganismChoice | None:
    """What Undo would take back. A vote comes with the symbols `a` and `b` of its relation."""
    votes = Vote.objects.standing().filter(user=user)
    actions: list[Vote | Correction | OrganismChoice] = [
        *votes.annotate(a=F("relation__a__symbol"), b=F("relation__b__symbol"))[:1],
        *Correction.objects.filter(user=user, undone_by=None, organism_choice=None).order_by("-id")[
            :1
        ],
        *OrganismChoice.objects.filter(user=user, undone=None).order_by("-id")[:1],
    ]
    return max(actions, key=lambda action: action.created, default=None)
