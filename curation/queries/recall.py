"""Recall, over the abstracts that a curator has read in full."""

import random
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q

from curation.models.papers import Abstract
from curation.models.relations import PROPOSED, Evidence, Pending, Verdict
from curation.models.votes import FullReading
from extraction.evaluation.counts import Counts
from extraction.tiers import Claim

# An abstract counts only when it has none of these, or its true interactions are not known.
UNDECIDED = Q(is_active=True, verdict="") & (
    Q(claim=Claim.ASSERTED) | Q(pending__in=(Pending.ACCEPTED_ONCE, Pending.DISPUTED))
)
_READABLE = Q(state=Abstract.State.DONE, paper__is_retracted=False)


class Recall(NamedTuple):
    abstracts: int
    unfinished: int  # marked as read, but with undecided sentences
    relations: Counts
    sentences: Counts


def recall(*, samples: bool) -> Recall:
    marked = Abstract.objects.filter(
        _READABLE, id__in=FullReading.objects.values("abstract"), paper__is_sample=samples
    )
    undecided = Exists(Evidence.objects.filter(UNDECIDED, paper=OuterRef("paper")))
    papers = list(marked.filter(~undecided).values_list("paper", flat=True))
    true = Evidence.objects.filter(paper__in=papers, is_active=True, verdict=Verdict.ACCEPTED)
    counts = []
    for unit in ("relation", "id"):
        row = true.aggregate(
            true=Count(unit, distinct=True), found=Count(unit, distinct=True, filter=PROPOSED)
        )
        counts.append(Counts(row["found"], missed=row["true"] - row["found"]))
    return Recall(len(papers), marked.count() - len(papers), *counts)


def random_unread_abstract(*, samples: bool) -> Abstract | None:
    unread = Abstract.objects.filter(_READABLE, full_reading=None, paper__is_sample=samples)
    start = random.randint(0, Abstract.objects.aggregate(last=Max("id", default=0))["last"])
    return unread.filter(id__gte=start).first() or unread.first()
