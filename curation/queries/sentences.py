"""A relation's sentences, in the order in which they are worth reading."""

from django.contrib.auth.models import User
from django.db.models import Case, Exists, OuterRef, Q, When

from curation.models.papers import Paper
from curation.models.relations import Evidence, Pending, Relation, Verdict
from curation.models.votes import Vote
from curation.queries.precompiled import Given, Precompiled, among
from extraction.tiers import LIKELY, Claim

_AT_FIRST, _AT_A_TIME = 3, 10  # the best sentence settles most relations
_RETRACTED = Paper.objects.filter(is_retracted=True)
_ACTIVE = Evidence.objects.filter(relation=Given("relation"), is_active=True)
_HAS_VOTED = Exists(Vote.objects.standing().filter(user=Given("reader"), evidence=OuterRef("id")))
_READING_ORDER = (
    Case(
        When(id=Given("first"), then=0),
        When(pending=Pending.DISPUTED, then=1),
        When(verdict=Verdict.ACCEPTED, then=2),
        When(verdict=Verdict.REJECTED, then=7),
        When(~Q(pending="") & Q(_HAS_VOTED), then=6),
        # So that both curators judge the same sentence.
        When(pending__in=(Pending.ACCEPTED_ONCE, Pending.REJECTED_ONCE), then=3),
        When(Q(claim=Claim.ASSERTED) & ~Q(paper__in=_RETRACTED), then=4),
        default=5,
    ),
    # Where new evidence has reopened a rejected relation, the new evidence leads.
    Case(When(position__lte=Given("rejected_through"), then=1), default=0),
    Case(When(tier=LIKELY, then=1), default=0),
    "-score",
    "id",
)
# Sorting ids alone spares joining thousands of abstracts that are not shown.
_IN_ORDER = _ACTIVE.order_by(*_READING_ORDER).values_list("id", flat=True)
_FIRST_IDS, _ALL_IDS = Precompiled(_IN_ORDER[:_AT_FIRST]), Precompiled(_IN_ORDER)
_SHOWN = Precompiled(
    Evidence.objects.filter(among("id", "ids")).select_related("abstract", "paper")
)
_SENTENCE = Precompiled(Evidence.objects.filter(id=Given("id")).defer("graph"))
_DENIAL = Precompiled(
    _ACTIVE.filter(claim=Claim.NEGATED)
    .exclude(verdict=Verdict.ACCEPTED)
    .exclude(paper__in=_RETRACTED)
    .select_related("abstract", "paper")
    .order_by("id")[:1]
)


def sentence_with(evidence_id: int) -> Evidence | None:
    return _SENTENCE.first(id=evidence_id)


def sentences_of(relation: Relation, reader: User, skip: int = 0, first: int = 0) -> list[Evidence]:
    """`first` is a sentence that is to lead whatever its state."""
    ids = (_ALL_IDS if skip else _FIRST_IDS).all(
        relation=relation.id,
        reader=reader.id,
        first=first,
        rejected_through=relation.rejected_through,
    )[skip : skip + _AT_A_TIME]
    sentences = sorted(_SHOWN.all(ids=ids), key=lambda sentence: ids.index(sentence.id))
    for sentence in sentences:
        sentence.relation = relation
    return sentences


def first_denial(relation: Relation) -> Evidence | None:
    """A negated sentence that nobody has overruled."""
    return _DENIAL.first(relation=relation.id) if relation.negated else None
