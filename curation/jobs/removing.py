"""Removes a large import, a few records at a time so that votes go on."""

from django.db import transaction

from curation.actions.import_removal import MOST_AT_ONCE, remove_import, remove_records
from curation.locks import Lock, hold_until_commit
from curation.models.imports import Import

_GOING = Import.objects.filter(is_being_removed=True)


def is_removal_waiting() -> bool:
    return _GOING.exists()


@transaction.atomic
def remove_batch() -> None:
    hold_until_commit(Lock.STORING_PAPERS)
    if not (job := _GOING.first()):
        return
    if beyond := job.records.order_by("position")[MOST_AT_ONCE : MOST_AT_ONCE + 1]:
        remove_records(job, job.records.filter(position__lt=beyond[0].position))
    else:
        remove_import(job)
