"""What a curator is shown next: on through the queue, and now and then an item of the audit."""

from typing import NamedTuple

from django.contrib.auth.models import User

from curation.models.relations import WITHOUT_VERDICT, Relation, Status
from curation.queries.precision import are_samples_shown
from curation.review.assignments import count_finished, hand_out
from curation.review.audit import ONE_IN, relations_to_audit, sentences_to_audit
from curation.review.queue import Cursor, Queue
from curation.review.sentences import awaits

RELATION, SENTENCE = "relation", "sentence"
_OTHER_LEVEL = {RELATION: SENTENCE, SENTENCE: RELATION}
_CANDIDATES = 25  # more than there are likely to be colleagues at work


class Audit(NamedTuple):
    """The item on screen was drawn at random. Without `resume`, another one follows it."""

    level: str
    resume: Cursor | None = None

    @property
    def query(self) -> str:
        return f"&audit={self.level}" + (f"&resume={self.resume}" if self.resume else "")


class Step(NamedTuple):
    relation_id: int
    audit: Audit | None = None
    sentence_id: int | None = None


def after_vote(
    user: User, relation: Relation, queue: Queue, audit: Audit | None, *, is_last: bool
) -> Step | None:
    """Stays with the relation while it needs more of this curator. None if nothing is left."""
    is_done = is_last or (audit and audit.level == SENTENCE) or not queue.holds(relation)
    if not is_done and relation.status in WITHOUT_VERDICT and queue.filters.of_evidence:
        is_done = not awaits(relation, user, queue.filters.of_evidence)
    if not is_done:
        return Step(relation.id, audit)
    if audit and not audit.resume:
        return drawn_for_audit(user, Audit(_OTHER_LEVEL[audit.level]))
    place = audit.resume if audit and audit.resume else Cursor.at(relation)
    if queue.status == Status.OPEN and not queue.filters and not audit:
        turn, rest = divmod(count_finished(user), ONE_IN)
        level = RELATION if turn % 2 else SENTENCE
        if not rest and (drawn := drawn_for_audit(user, Audit(level, place))):
            return drawn
    return after_place(user, queue, place)


def after_place(user: User, queue: Queue, place: Cursor) -> Step | None:
    following = [one.id for one in queue.after(place, _CANDIDATES)]
    return Step(hand_out(user, following)) if following else None


def drawn_for_audit(user: User, audit: Audit) -> Step | None:
    """Of the other level, if none of this one is left."""
    samples = are_samples_shown()
    for level in (audit.level, _OTHER_LEVEL[audit.level]):
        audit = audit._replace(level=level)
        if level == RELATION:
            if relations := relations_to_audit(user.id, _CANDIDATES, samples=samples):
                return Step(hand_out(user, relations), audit)
        elif sentences := sentences_to_audit(user.id, _CANDIDATES, samples=samples):
            chosen = hand_out(user, [relation for relation, _ in sentences])
            return Step(chosen, audit, next(one for of, one in sentences if of == chosen))
    return None
