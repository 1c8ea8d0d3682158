"""Moves the sentences of a famous name after a correction, a few at a time so that votes go on."""

from django.db import transaction

from curation.actions.corrections import MOST_AT_ONCE
from curation.evidence.relations import lock_corrections, refile
from curation.models.proteins import Regrouping
from curation.models.relations import Evidence
from curation.queries.corrections import spelt


def is_regrouping_waiting() -> bool:
    return Regrouping.objects.exists()


@transaction.atomic
def regroup_batch() -> None:
    lock_corrections(to_change=True)
    if not (job := Regrouping.objects.first()):
        return
    left = spelt(job.spelling).filter(id__gt=job.reached).order_by("id")
    if ids := list(left.values_list("id", flat=True)[:MOST_AT_ONCE]):
        refile(Evidence.objects.filter(id__in=ids))
        job.done, job.reached = job.done + len(ids), ids[-1]
        job.save()
    else:
        job.delete()
