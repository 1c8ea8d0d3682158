"""Evidence as the writers need it, read from the database a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat, Substr

from curation.models.proteins import Protein
from curation.models.relations import Evidence, Status, Verdict
from extraction.batching import in_batches
from extraction.tiers import Claim

_BATCH = 2000
# No curator has ruled on it, alone or with its whole relation.
UNJUDGED = Q(verdict="") & ~Q(relation__status=Status.REJECTED)
SUPPORTING = Q(verdict=Verdict.ACCEPTED) | (UNJUDGED & Q(claim=Claim.ASSERTED))


class Sentence(NamedTuple):
    a: Protein
    b: Protein
    id: int
    relation_id: int
    status: str  # of the relation
    is_sample: bool
    paper_id: int
    pmid: int | None
    is_retracted: bool
    text: str
    a_name: str
    b_name: str
    type: str
    agent: str
    claim: str
    verdict: str
    tier: str
    finder: str
    score: float
    is_supporting: bool


_COLUMNS: dict[str, Any] = {
    "status": F("relation__status"),
    "is_sample": F("relation__is_sample"),
    "pmid": F("paper__pmid"),
    "is_retracted": F("paper__is_retracted"),
    "text": Substr(
        Concat("abstract__title", Value(" "), "abstract__body", output_field=TextField()),
        F("sentence_start") + 1,
        F("sentence_end") - F("sentence_start"),
    ),
    "is_supporting": ExpressionWrapper(SUPPORTING, BooleanField()),
}


def read_sentences(evidence: QuerySet[Evidence]) -> Iterator[Sentence]:
    """Those of one relation together, and the best supported relation first."""
    rows = (
        evidence.annotate(**_COLUMNS)
        .order_by("-relation__rank", "relation_id", "paper_id", "id")
        .values_list("relation__a", "relation__b", *Sentence._fields[2:])
    )
    for batch in in_batches(rows.iterator(_BATCH), _BATCH):
        proteins = Protein.objects.in_bulk({number for row in batch for number in row[:2]})
        yield from (Sentence._make((proteins[row[0]], proteins[row[1]], *row[2:])) for row in batch)


def by_relation(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    return (list(group) for _, group in groupby(sentences, lambda one: one.relation_id))
