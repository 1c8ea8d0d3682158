"""The random audit. Each relation and sentence has a random place in the audit's order.

If the first 50 in that order are judged and the 51st is not, those 50 are the sample. So it stays a
simple random sample of what is stored now, however the imports and the queue have gone.
"""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.models.papers import Paper
from curation.models.relations import PROPOSED, Evidence, Pending, Relation, Status, Verdict
from curation.models.votes import Vote
from extraction.counts import Counts

ONE_IN = 10  # an audit item follows every so many finished relations


class Sample(NamedTuple):
    counts: Counts
    undecided: int  # unsure, disputed or waiting for a second vote


def relations_to_audit(reader: int, most: int, *, samples: bool) -> list[int]:
    unjudged = _relations(samples).filter(status=Status.OPEN).exclude(done_by__contains=[reader])
    return list(unjudged.values_list("id", flat=True)[:most])


def sentences_to_audit(reader: int, most: int, *, samples: bool) -> list[tuple[int, int]]:
    """The id of each one's relation, and its own."""
    own = Exists(Vote.objects.counting().filter(evidence=OuterRef("id"), user=reader))
    unjudged = _sentences(samples).filter(~own, verdict="").exclude(pending=Pending.DISPUTED)
    return list(unjudged.values_list("relation", "id")[:most])


def relation_sample(*, samples: bool) -> Sample:
    relations = _relations(samples)
    unseen = relations.filter(status=Status.OPEN, done_by=None)
    proposed = Exists(Evidence.objects.filter(PROPOSED, relation=OuterRef("id")))
    drawn = relations.filter(proposed, audit_order__lt=_first_place(unseen))
    return _counted(drawn.exclude(status=Status.UNSUPPORTED), "status")


def sentence_sample(*, samples: bool) -> Sample:
    sentences = _sentences(samples)
    unseen = sentences.filter(verdict="", pending="")
    return _counted(sentences.filter(audit_order__lt=_first_place(unseen)), "verdict")


def _relations(samples: bool) -> QuerySet[Relation]:
    return Relation.objects.filter(is_sample=samples).order_by("audit_order")


def _sentences(samples: bool) -> QuerySet[Evidence]:
    """Samples and retracted papers are few, so listing them is faster than a join."""
    of_samples = Q(relation__in=Relation.objects.filter(is_sample=True))
    retracted = Q(paper__in=Paper.objects.filter(is_retracted=True))
    proposed = Evidence.objects.filter(PROPOSED, of_samples if samples else ~of_samples, ~retracted)
    return proposed.order_by("audit_order")


def _first_place(rows: QuerySet[Relation] | QuerySet[Evidence]) -> float:
    return next(iter(rows.values_list("audit_order", flat=True)[:1]), 1.0)


def _counted(rows: QuerySet[Relation] | QuerySet[Evidence], column: str) -> Sample:
    counts = dict(rows.order_by().values_list(column).annotate(Count("id")))
    right, wrong = counts.pop(Verdict.ACCEPTED, 0), counts.pop(Verdict.REJECTED, 0)
    return Sample(Counts(right, wrong), sum(counts.values()))
