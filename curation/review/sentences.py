"""A relation's sentences, in the order in which they are worth reading."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import (
    BigIntegerField,
    BooleanField,
    Case,
    ExpressionWrapper,
    Func,
    Q,
    QuerySet,
    When,
)

from curation.models.papers import Paper
from curation.models.relations import (
    VOTED_ONCE,
    Evidence,
    Pending,
    Relation,
    Status,
    Verdict,
    is_set_by_curator,
)
from curation.models.votes import VotedSentence
from curation.queries.plain_sql import among
from extraction.tiers import Claim

_AT_FIRST, _AT_A_TIME = 3, 10  # the best sentence settles most relations
MOST_SORTED = 1000  # of more sentences, only those that could lead are sorted
_IS_RETRACTED = Q(paper__in=Paper.objects.filter(is_retracted=True))


def sentence_with(evidence_id: int) -> Evidence | None:
    return Evidence.objects.filter(id=evidence_id).defer("graph").first()


def sentences_of(
    relation: Relation,
    reader: User,
    skip: int = 0,
    first: int = 0,
    matching: Q | None = None,
    paper_id: int | None = None,
) -> list[Evidence]:
    """The sentence `first` leads whatever its state, and then those that are `matching`."""
    order = (
        _order(relation, reader, first, matching, bool(paper_id)) if relation.sentences > 1 else ()
    )
    # Sorting ids alone spares joining thousands of abstracts that are not shown.
    end, active = skip + (_AT_A_TIME if skip else _AT_FIRST), _active(relation)
    if paper_id:
        active = active.filter(paper=paper_id)
    elif relation.sentences > MOST_SORTED and (best := _best_unread(relation, matching, end)):
        active = Evidence.objects.filter(id__in=among([first, *best, *_voted_on(relation)]))
        active = active.filter(relation=relation, is_active=True)
    ids = list(active.order_by(*order).values_list("id", flat=True)[skip:end])
    shown = Evidence.objects.filter(id__in=ids).select_related("abstract", "paper")
    shown = shown.annotate(**{f"{side}_is_set": is_set_by_curator(side) for side in "ab"})
    if matching:
        shown = shown.annotate(is_outside=ExpressionWrapper(~matching, BooleanField()))
    sentences = sorted(shown, key=lambda sentence: ids.index(sentence.id))
    for sentence in sentences:
        sentence.relation = relation
    return sentences


def awaits(relation: Relation, reader: User, matching: Q) -> bool:
    """Whether one of the `matching` sentences still needs this curator."""
    unread = Q(claim=Claim.ASSERTED) & ~_IS_RETRACTED & ~Q(id__in=_rejected_together(relation))
    if relation.status != Status.LIKELY:
        unread &= Q(is_likely=False)
    undecided = _active(relation).filter(matching, unread | Q(pending__in=VOTED_ONCE), verdict="")
    return undecided.exclude(_has_vote_of(reader, relation)).exists()


def first_denial(relation: Relation) -> Evidence | None:
    """A negated sentence that nobody has overruled."""
    if not relation.negated:
        return None
    denials = _active(relation).filter(~_IS_RETRACTED, claim=Claim.NEGATED)
    return denials.exclude(verdict=Verdict.ACCEPTED).select_related("abstract", "paper").first()


def _order(
    relation: Relation, reader: User, first: int, matching: Q | None, is_in_paper: bool
) -> tuple[Case | str, ...]:
    return (
        Case(When(id=first, then=0), When(matching or Q(id__gt=0), then=1), default=2),
        Case(
            When(pending=Pending.DISPUTED, then=1),
            When(verdict=Verdict.ACCEPTED, then=Case(When(_IS_RETRACTED, then=7), default=2)),
            When(verdict=Verdict.REJECTED, then=8),
            When(_has_vote_of(reader, relation), then=6),
            When(pending__in=VOTED_ONCE, then=3),  # so that both curators judge the same sentence
            When(Q(claim=Claim.ASSERTED) & ~_IS_RETRACTED, then=4),
            default=5,
        ),
        # Where new evidence has reopened a rejected relation, the new evidence leads.
        Case(When(id__in=_rejected_together(relation), then=1), default=0),
        "is_likely",
        # A paper's record needs its experiments, and a sentence that has some saves the typing.
        *([Case(When(methods=None, then=1), default=0)] if is_in_paper else []),
        "-score",
        "id",
    )


def _best_unread(relation: Relation, matching: Q | None, count: int) -> list[int]:
    """Only a sentence with a vote can come before them. None, unless there are so many."""
    unread = _active(relation).filter(~_IS_RETRACTED, matching or Q(), claim=Claim.ASSERTED)
    unread = unread.filter(~Q(id__in=_rejected_together(relation)), verdict="", pending="")
    ids = list(unread.order_by("is_likely", "-score", "id").values_list("id", flat=True)[:count])
    return ids if len(ids) == count else []


def _voted_on(relation: Relation) -> QuerySet[VotedSentence, int]:
    own = VotedSentence.objects.filter(counts_for=relation).exclude(vote__evidence=None)
    return own.values_list("evidence", flat=True)


def _active(relation: Relation) -> QuerySet[Evidence]:
    return Evidence.objects.filter(relation=relation, is_active=True)


def _has_vote_of(reader: User, relation: Relation) -> Q:
    return Q(id__in=_voted_on(relation).filter(vote__user=reader))


def _rejected_together(relation: Relation) -> QuerySet[Relation, Any]:
    """As a subquery, because the list may be long."""
    return Relation.objects.filter(id=relation.id).values(
        one=Func("rejected_together", function="unnest", output_field=BigIntegerField())
    )
