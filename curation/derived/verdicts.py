"""What the votes that count come to, sentence by sentence. Disagreement is never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import F

from curation.models.experiments import methods_of
from curation.models.relations import VOTED_ONCE, Evidence, Pending, Relation, Verdict
from curation.models.votes import Vote
from curation.queries.teams import blind_since

_DERIVED = (
    "verdict",
    "pending",
    "is_ruled",
    "blind_accepts",
    "type",
    "agent",
    "found_kind",
    "experiments",
    "methods",
)
_ONCE = {Verdict.ACCEPTED: Pending.ACCEPTED_ONCE, Verdict.REJECTED: Pending.REJECTED_ONCE}


@dataclass
class Ballot:
    """The votes that count for one relation, oldest first."""

    blind_since: datetime | None
    whole: dict[Vote, set[int]] = field(default_factory=dict)  # with the sentences of each
    on: dict[Evidence, list[Vote]] = field(default_factory=lambda: defaultdict(list))

    @cached_property
    def rejected_together(self) -> set[int]:
        """The sentences for which the rejection of the whole relation has votes enough."""
        by_user, alone = defaultdict[int, set[int]](set), set[int]()
        for vote, sentences in self.whole.items():
            by_user[vote.user_id] |= sentences
            alone |= set() if vote.needs_second(self.blind_since) else sentences
        votes = Counter(one for sentences in by_user.values() for one in sentences)
        return alone | {one for one, count in votes.items() if count > 1}

    @property
    def voted_once(self) -> set[int]:
        return {sentence.id for sentence in self.on if sentence.pending in VOTED_ONCE}

    def done_by(self, unread: set[int]) -> list[int]:
        """The curators who have nothing left to say of these sentences."""
        said: dict[int, dict[int, str]] = defaultdict(dict)
        for vote, sentences in self.whole.items():
            said[vote.user_id] |= dict.fromkeys(sentences - self.rejected_together, vote.verdict)
        for sentence, votes in self.on.items():
            for vote in votes if sentence.pending else ():
                said[vote.user_id][sentence.id] = vote.verdict
        return [
            user
            for user, own in said.items()
            if own
            and self.voted_once <= own.keys()
            and (Verdict.ACCEPTED in own.values() or unread <= own.keys())
        ]

    def weigh(self, sentence: Evidence, *, was_rejected: bool) -> None:
        votes = self.on[sentence]
        were_votes_hidden = not sentence.is_decided and not was_rejected
        sentence.verdict, sentence.pending = "", Pending.UNSURE if votes else ""
        voices = self._voices(sentence)
        sentence.is_ruled = any(vote.is_ruling for vote in voices)
        if voices:
            sentence.verdict, sentence.pending = self._outcome(voices)
        are_blind = [vote.needs_second(self.blind_since) for vote in voices] == [True, True]
        if are_blind and were_votes_hidden and sentence.blind_accepts is None:
            sentence.blind_accepts = sum(vote.verdict == Verdict.ACCEPTED for vote in voices)
        _apply_corrected_kind(sentence, votes)
        _apply_experiments(sentence, votes)

    def _voices(self, sentence: Evidence) -> list[Vote]:
        """The latest ruling, or else each curator's verdict."""
        votes = self.on[sentence]
        latest = {vote.user_id: vote for vote in votes}
        decided = {user: vote for user, vote in latest.items() if vote.verdict != Verdict.UNSURE}
        if not decided:  # a rejection of the whole relation is no label alone
            return []
        whole = [vote for vote, sentences in self.whole.items() if sentence.id in sentences]
        later = [vote for vote in whole if vote.id > votes[0].id]
        if rulings := [vote for vote in votes + later if vote.is_ruling]:
            return [max(rulings, key=lambda vote: vote.id)]
        return [*({vote.user_id: vote for vote in whole if vote.is_blind} | decided).values()]

    def _outcome(self, voices: list[Vote]) -> tuple[str, str]:
        verdict, *others = {Verdict(vote.verdict) for vote in voices}
        if others:
            return "", Pending.DISPUTED
        is_enough = len(voices) > 1 or not voices[0].needs_second(self.blind_since)
        return (verdict, "") if is_enough else ("", _ONCE[verdict])


def weigh_votes(relations: list[Relation], changed: Collection[int]) -> dict[int, Ballot]:
    """Stores the outcome of each sentence that has a vote. The `changed` may have lost theirs."""
    votes = list(
        Vote.objects.filter(sentences__counts_for__in=[relation.id for relation in relations])
        .annotate(counts_for=F("sentences__counts_for"), judged=ArrayAgg("sentences__evidence"))
        .order_by("id")
    )
    since = blind_since() if any(vote.is_blind for vote in votes) else None
    ballots: dict[int, Ballot] = defaultdict(lambda: Ballot(since))
    sentences = Evidence.objects.only(
        *_DERIVED, "relation", "a_start", "b_start", "suggested"
    ).in_bulk({*changed, *(vote.evidence_id for vote in votes if vote.evidence_id)})
    for vote in votes:
        if vote.evidence_id:
            ballots[vote.counts_for].on[sentences[vote.evidence_id]].append(vote)
        else:
            ballots[vote.counts_for].whole[vote] = set(vote.judged)
    rejected = {one for relation in relations for one in relation.rejected_together or ()}
    for sentence in sentences.values():
        before = [getattr(sentence, name) for name in _DERIVED]
        ballots[sentence.relation_id].weigh(sentence, was_rejected=sentence.id in rejected)
        if before != [getattr(sentence, name) for name in _DERIVED]:
            sentence.save(update_fields=_DERIVED)
    return ballots


def _apply_corrected_kind(sentence: Evidence, votes: list[Vote]) -> None:
    """Only once it is accepted, or the correction would give a blind vote away."""
    found = sentence.found_kind or sentence.kind
    kinds = [vote.kind for vote in votes if vote.kind and sentence.verdict == Verdict.ACCEPTED]
    sentence.kind = kinds[-1] if kinds else found
    sentence.found_kind = None if sentence.kind == found else found


def _apply_experiments(sentence: Evidence, votes: list[Vote]) -> None:
    """What a curator has edited outranks a suggestion that a colleague only let pass."""
    withdrawn = {vote.user_id: vote.id for vote in votes if vote.verdict != Verdict.ACCEPTED}
    accepts = [v for v in votes if v.experiments is not None and v.id > withdrawn.get(v.user_id, 0)]
    confirming = accepts if sentence.verdict == Verdict.ACCEPTED else []
    chosen = max(confirming, key=lambda v: (v.is_ruling, v.edits_experiments, v.id), default=None)
    sentence.experiments = chosen.experiments if chosen else None
    sentence.methods = methods_of(chosen.experiments if chosen else sentence.suggested)
