"""One paper's pairs, best first, and how far a curator has come with each."""

from collections import defaultdict
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from django.contrib.auth.models import User

from curation.models.papers import Paper
from curation.models.relations import VOTED_ONCE, Evidence, Pending, Relation, Verdict
from curation.models.votes import VotedSentence
from extraction.methods import ancestors, descendants
from extraction.tiers import Claim


class State(StrEnum):
    """In this paper, whatever other papers have shown."""

    OPEN = "open"
    WAITING = "waiting"  # the reader has had their say
    DISPUTED = "disputed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    UNSUPPORTED = "unsupported"  # only cited, denied or supposed


class PaperPair(NamedTuple):
    relation: Relation
    sentences: list[Evidence]  # with only the fields that decide the state
    state: State
    further: int = 0  # once it is accepted, a sentence that suggests another method

    @property
    def is_only_likely(self) -> bool:
        return all(one.is_likely for one in self.sentences if one.claim == Claim.ASSERTED)

    @property
    def newest(self) -> int:
        return max(one.id for one in self.sentences)


def pairs_of(paper: Paper, reader: User) -> list[PaperPair]:
    """Votes do not change the order, so that the list holds still while it is worked on."""
    active = Evidence.objects.filter(paper=paper, is_active=True)
    sentences = defaultdict(list)
    for one in active.only(
        "relation", "claim", "verdict", "pending", "is_likely", "in_paper", "methods", "score"
    ):
        sentences[one.relation_id].append(one)
    # Asked for one curator's, PostgreSQL may start from every sentence that they have ever judged.
    voted = VotedSentence.objects.filter(evidence__in=active).exclude(counts_for=None)
    votes = voted.order_by("vote").values_list("evidence", "vote__verdict", "vote__user")
    said = {sentence: verdict for sentence, verdict, user in votes if user == reader.id}
    relations = Relation.objects.filter(id__in=sentences).select_related("a", "b")
    return sorted((_pair(one, sentences[one.id], said) for one in relations), key=_order)


def next_open(pairs: list[PaperPair], relation_id: int | None = None) -> PaperPair | None:
    """That relation's own while it has more to ask, then the next, and last those skipped."""
    start = next((n for n, one in enumerate(pairs) if one.relation.id == relation_id), 0)
    if pairs and pairs[start].relation.id == relation_id and pairs[start].further:
        return pairs[start]
    return next((one for one in pairs[start:] + pairs if one.state == State.OPEN), None)


def _pair(relation: Relation, sentences: list[Evidence], said: dict[int, str]) -> PaperPair:
    """A database records each of a pair's experiments, so each method is offered once."""
    state = _state(relation, sentences, said)
    judged = [one for one in sentences if one.verdict or one.id in said]
    if state != State.ACCEPTED and Verdict.ACCEPTED not in (said.get(one.id) for one in judged):
        return PaperPair(relation, sentences, state)
    methods = {method for one in judged for method in one.methods or ()}
    covered = {kin for one in methods for kin in (*ancestors(one), *descendants(one))}
    further = (
        one
        for one in sorted(sentences, key=lambda one: (not one.pending, one.is_likely, -one.score))
        if one not in judged and one.claim == Claim.ASSERTED and set(one.methods or ()) - covered
    )
    return PaperPair(relation, sentences, state, next((one.id for one in further), 0))


def _order(pair: PaperPair) -> tuple[bool, float, int]:
    asserted = [one.in_paper for one in pair.sentences if one.claim == Claim.ASSERTED]
    return not asserted, -max(asserted, default=0), pair.relation.id


def _state(relation: Relation, sentences: Collection[Evidence], said: dict[int, str]) -> State:
    if any(one.verdict == Verdict.ACCEPTED for one in sentences):
        return State.ACCEPTED
    if any(one.pending == Pending.DISPUTED for one in sentences):
        return State.DISPUTED
    rejected = set(relation.rejected_together or ())
    unread = [
        one.id
        for one in sentences
        if one.pending in VOTED_ONCE
        or (one.claim == Claim.ASSERTED and not one.verdict and one.id not in rejected)
    ]
    if unread:
        has_had_say = said.keys() >= set(unread) or Verdict.ACCEPTED in map(said.get, unread)
        return State.WAITING if has_had_say else State.OPEN
    is_rejected = any(one.verdict or one.id in rejected for one in sentences)
    return State.REJECTED if is_rejected else State.UNSUPPORTED
