"""The votes that a reader may see. A blind vote stays hidden until its question is decided."""

from collections import defaultdict

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from curation.models.relations import WAITING_FOR_VOTES, Evidence, Pending, Relation, Status
from curation.models.votes import Vote
from curation.queries.teams import blind_since

MOST_LISTED = 200


def history_of(relation: Relation, reader: User) -> list[Vote]:
    """Newest first, undos included."""
    on_sentences = Vote.objects.filter(evidence__relation=relation).values("id")
    on_whole = Vote.objects.filter(relation=relation, evidence=None).values("id")
    votes = _seen_by(reader, Vote.objects.filter(id__in=on_sentences.union(on_whole, all=True)))
    related = votes.select_related("user", "evidence__abstract", "undoes")
    return list(related.defer("evidence__graph").order_by("-id")[:MOST_LISTED])


def latest_votes(sentences: list[Evidence], reader: User) -> dict[int | None, list[Vote]]:
    """For each sentence, every curator's current vote."""
    voted = [sentence for sentence in sentences if sentence.verdict or sentence.pending]
    by_sentence: dict[int | None, list[Vote]] = defaultdict(list)
    if not voted:
        return by_sentence
    votes = _seen_by(reader, Vote.objects.standing().filter(evidence__in=voted))
    latest = {(v.evidence_id, v.user_id): v for v in votes.select_related("user").reverse()}
    for (evidence_id, _), vote in latest.items():
        by_sentence[evidence_id].append(vote)
    return by_sentence


def _seen_by(reader: User, votes: QuerySet[Vote]) -> QuerySet[Vote]:
    if not (since := blind_since()):
        return votes
    undecided = Q(evidence__verdict="") & ~Q(evidence__pending=Pending.DISPUTED)
    undecided |= Q(evidence=None, relation__status__in=(*WAITING_FOR_VOTES, Status.UNSUPPORTED))
    return votes.exclude(undecided & Q(is_blind=True, created__gte=since) & ~Q(user=reader))
