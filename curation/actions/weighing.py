"""What the standing votes come to, sentence by sentence. Disagreement is never a verdict."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q

from curation.models.relations import CURATOR, Evidence, Pending, Relation, Verdict
from curation.models.votes import Vote
from curation.queries.precompiled import Precompiled, among
from curation.queries.teams import blind_since

_DERIVED = (
    *("verdict", "pending", "is_ruled", "blind_accepts"),
    *("type", "agent", "found_kind", "is_active", "is_set_aside"),
)
_HALF = {Verdict.ACCEPTED: Pending.ACCEPTED_ONCE, Verdict.REJECTED: Pending.REJECTED_ONCE}
_OF_RELATIONS = Q(among("relation", "relations"))
_TO_WEIGH = Precompiled(
    Evidence.objects.filter(
        (_OF_RELATIONS & Q(is_active=True) & ~Q(pending="")) | Q(among("id", "changed"))
    ).defer("graph")
)
_VOTES = Precompiled(
    Vote.objects.standing()
    .filter((_OF_RELATIONS & Q(evidence=None)) | Q(among("evidence", "sentences")))
    .reverse()
)


@dataclass
class Ballot:
    """One relation's votes on the whole, and those on its unsettled sentences. Oldest first."""

    whole: list[Vote] = field(default_factory=list)
    on: dict[Evidence, list[Vote]] = field(default_factory=dict)
    blind_since: datetime | None = None

    @property
    def rejected_through(self) -> int:
        alone = [vote.through for vote in self.whole if self._decides_alone(vote)]
        furthest = sorted({vote.user_id: vote.through for vote in self.whole}.values())
        return max([0, *alone, *furthest[-2:-1]])

    @property
    def voters(self) -> set[int]:
        votes = (vote for one, votes in self.on.items() if one.pending for vote in votes)
        return {vote.user_id for vote in (*votes, *self.whole)}

    def is_done(self, user_id: int, unread: Collection[int]) -> bool:
        """Whether this curator has nothing left to say. `unread` holds positions."""
        through = max((one.through for one in self.whole if one.user_id == user_id), default=0)
        said = {
            sentence.position: vote.verdict
            for sentence, votes in self.on.items()
            for vote in votes
            if vote.user_id == user_id and sentence.pending
        }
        to_second = [one.position for one in self.on if one.pending == Pending.ACCEPTED_ONCE]
        if any(position not in said for position in to_second):
            return False
        has_accepted = Verdict.ACCEPTED in said.values()
        return has_accepted or all(one in said or one <= through for one in unread)

    def weigh(self, sentence: Evidence) -> None:
        votes = self.on[sentence]
        # A blind rejection of the whole relation seconds or disputes a vote, but is no label alone.
        whole = [vote for vote in self.whole if vote.through >= sentence.position]
        blind = [vote for vote in whole if vote.is_blind]
        latest = {vote.user_id: vote for vote in votes}
        decided = {user: vote for user, vote in latest.items() if vote.verdict != Verdict.UNSURE}
        sentence.verdict, sentence.pending = "", Pending.UNSURE if votes else ""
        sentence.is_ruled, sentence.blind_accepts = False, None
        if decided:
            later = [vote for vote in whole if vote.id > votes[0].id]
            rulings = sorted((one for one in votes + later if one.is_ruling), key=lambda v: v.id)
            sentence.is_ruled = bool(rulings)
            voices = {vote.user_id: vote for vote in blind} | decided
            sentence.verdict, sentence.pending = self._outcome(rulings[-1:] or [*voices.values()])
            sentence.blind_accepts = _blind_accepts(votes + blind)
        _apply_corrected_kind(sentence, votes)
        if sentence.tier == CURATOR and not votes:  # adding it has been undone
            sentence.is_active = sentence.is_set_aside = False

    def _outcome(self, voices: list[Vote]) -> tuple[str, str]:
        verdict, *others = {Verdict(vote.verdict) for vote in voices}
        if others:
            return "", Pending.DISPUTED
        is_enough = len(voices) > 1 or self._decides_alone(voices[0])
        return (verdict, "") if is_enough else ("", _HALF[verdict])

    def _decides_alone(self, vote: Vote) -> bool:
        """Going back to one vote lets the blind votes cast until then count, for good."""
        return not (vote.is_blind and self.blind_since and vote.created >= self.blind_since)


def weigh_votes(relations: list[Relation], changed: Collection[int]) -> dict[int, Ballot]:
    """Stores the outcome of the `changed` sentences and of all that had none yet."""
    ids = [relation.id for relation in relations]
    sentences = {one.id: one for one in _TO_WEIGH.all(relations=ids, changed=list(changed))}
    votes = _VOTES.all(relations=ids, sentences=list(sentences))
    since = blind_since() if any(vote.is_blind for vote in votes) else None
    ballots: dict[int, Ballot] = defaultdict(lambda: Ballot(blind_since=since))
    for sentence in sentences.values():
        ballots[sentence.relation_id].on[sentence] = []
    for vote in votes:
        if vote.evidence_id:
            sentence = sentences[vote.evidence_id]
            ballots[sentence.relation_id].on[sentence].append(vote)
        else:
            ballots[vote.relation_id].whole.append(vote)
    for sentence in sentences.values():
        before = [getattr(sentence, name) for name in _DERIVED]
        ballots[sentence.relation_id].weigh(sentence)
        if before != [getattr(sentence, name) for name in _DERIVED]:
            sentence.save(update_fields=_DERIVED)
    return ballots


def _blind_accepts(votes: list[Vote]) -> int | None:
    """Of the first two curators' first verdicts. Whoever votes after those has seen them."""
    first: dict[int, Vote] = {}
    for vote in sorted(votes, key=lambda vote: vote.id):
        if vote.verdict != Verdict.UNSURE:
            first.setdefault(vote.user_id, vote)
    pair = [vote for vote in list(first.values())[:2] if vote.is_blind]
    return sum(vote.verdict == Verdict.ACCEPTED for vote in pair) if len(pair) == 2 else None


def _apply_corrected_kind(sentence: Evidence, votes: list[Vote]) -> None:
    """Only once it is accepted, or the correction would give a blind vote away."""
    found = sentence.found_kind or sentence.kind
    kinds = [vote.kind for vote in votes if vote.kind and sentence.verdict == Verdict.ACCEPTED]
    sentence.kind = kinds[-1] if kinds else found
    sentence.found_kind = None if sentence.kind == found else found
