"""A relation's sentences, in the order in which they are worth reading."""

from django.contrib.auth.models import User
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from curation.models.papers import Paper
from curation.models.relations import Evidence, Pending, Relation, Verdict
from curation.models.votes import Vote
from extraction.tiers import LIKELY, Claim

_AT_FIRST, _AT_A_TIME = 3, 10  # the best sentence settles most relations
_RETRACTED = Paper.objects.filter(is_retracted=True)


def sentences_of(relation: Relation, reader: User, skip: int = 0, first: int = 0) -> list[Evidence]:
    """`first` is a sentence that is to lead whatever its state."""
    candidates = _active(relation)
    if relation.sentences > 1:
        candidates = candidates.order_by(*_reading_order(relation, reader, first))
    end = skip + _AT_A_TIME if skip else _AT_FIRST
    # Sorting ids alone spares joining thousands of abstracts that are not shown.
    ids = list(candidates.values_list("id", flat=True)[skip:end])
    shown = Evidence.objects.filter(id__in=ids).select_related("abstract", "paper")
    sentences = sorted(shown, key=lambda sentence: ids.index(sentence.id))
    for sentence in sentences:
        sentence.relation = relation
    return sentences


def first_denial(relation: Relation) -> Evidence | None:
    """A negated sentence that nobody has overruled."""
    if not relation.negated:
        return None
    denials = _active(relation).filter(claim=Claim.NEGATED).exclude(verdict=Verdict.ACCEPTED)
    return denials.exclude(paper__in=_RETRACTED).select_related("abstract", "paper").first()


def _reading_order(relation: Relation, reader: User, first: int) -> list[Case | str]:
    voted_on = Vote.objects.standing().filter(user=reader, evidence=OuterRef("id"))
    by_state = Case(
        When(id=first, then=0),
        When(pending=Pending.DISPUTED, then=1),
        When(verdict=Verdict.ACCEPTED, then=2),
        When(verdict=Verdict.REJECTED, then=7),
        When(~Q(pending="") & Q(Exists(voted_on)), then=6),
        # So that both curators judge the same sentence.
        When(pending__in=(Pending.ACCEPTED_ONCE, Pending.REJECTED_ONCE), then=3),
        When(Q(claim=Claim.ASSERTED) & ~Q(paper__in=_RETRACTED), then=4),
        default=5,
    )
    # Where new evidence has reopened a rejected relation, the new evidence leads.
    was_covered = Case(When(position__lte=relation.rejected_through, then=1), default=0)
    return [by_state, was_covered, Case(When(tier=LIKELY, then=1), default=0), "-score", "id"]


def _active(relation: Relation) -> QuerySet[Evidence]:
    return relation.evidence.filter(is_active=True)
