"""Recall, over the abstracts that a curator has read in full."""

import random
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef, Q

from curation.models.papers import Abstract
from curation.models.relations import (
    FOUND,
    IS_REJECTED_TOGETHER,
    PROPOSED,
    VOTED_ONCE,
    Evidence,
    Pending,
    Verdict,
)
from curation.models.votes import FullReading
from extraction.counts import Counts
from extraction.readers.sections import SectionType
from extraction.tiers import Claim

# An abstract counts only when it has none of these, or its true interactions are not known.
UNDECIDED = Q(is_active=True, verdict="") & (
    (Q(claim=Claim.ASSERTED) & ~IS_REJECTED_TOGETHER)
    | Q(pending__in=(*VOTED_ONCE, Pending.DISPUTED))
)
_READABLE = Q(state=Abstract.State.DONE, paper__is_retracted=False)


class Recalled(NamedTuple):
    relations: Counts
    sentences: Counts

    @classmethod
    def of(cls, accepted: list[int], found: list[int]) -> "Recalled":
        """Each list has the relation of each sentence."""
        return cls(
            Counts(len(set(found)), missed=len(set(accepted) - set(found))),
            Counts(len(found), missed=len(accepted) - len(found)),
        )


class Recall(NamedTuple):
    abstracts: int
    unfinished: int  # marked as read, but with undecided sentences
    to_review: Recalled
    with_likely: Recalled


def recall(*, samples: bool) -> Recall:
    marked = Abstract.objects.filter(
        _READABLE, id__in=FullReading.objects.values("abstract"), paper__is_sample=samples
    )
    with_body = FullReading.objects.filter(includes_body=True).values("abstract__paper")
    seen = Evidence.objects.filter(Q(section=SectionType.ABSTRACT) | Q(paper__in=with_body))
    undecided = Exists(seen.filter(UNDECIDED, paper=OuterRef("paper")))
    read = dict(marked.values_list("paper", undecided))
    papers = [paper for paper, is_undecided in read.items() if not is_undecided]
    accepted = (
        seen.filter(paper__in=papers, is_active=True, verdict=Verdict.ACCEPTED)
        .annotate(was_proposed=PROPOSED, was_found=FOUND)
        .values_list("relation", "was_proposed", "was_found")
    )
    true = [relation for relation, *_ in accepted]
    return Recall(
        len(papers),
        len(read) - len(papers),
        Recalled.of(true, [relation for relation, was_proposed, _ in accepted if was_proposed]),
        Recalled.of(true, [relation for relation, _, was_found in accepted if was_found]),
    )


def random_unread_abstract(*, samples: bool) -> Abstract | None:
    unread = Abstract.objects.filter(_READABLE, full_reading=None, paper__is_sample=samples)
    start = random.randint(0, Abstract.objects.aggregate(last=Max("id", default=0))["last"])
    return unread.filter(id__gte=start).first() or unread.first()
