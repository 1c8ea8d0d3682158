"""Writes the outcomes of an import, together with its counts of them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from curation.locks import Lock, hold_until_commit
from curation.models.bulk_insert import copy_rows
from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.papers.arrivals import Item, store_records


class Cancelled(Exception):
    """The import was cancelled, or removed, while a worker was busy with it."""


@contextmanager
def changing(job: Import) -> Iterator[None]:
    """One transaction, in which `job` is up to date and locked, and at whose end it is saved."""
    with transaction.atomic():
        job.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))
        yield
        job.outcomes = {outcome: count for outcome, count in job.outcomes.items() if count}
        if not (_awaits_records(job) if job.is_read else job.unlisted):
            job.next_request = None
        elif not job.next_request:
            job.next_request = timezone.now()
        job.save()


def _awaits_records(job: Import) -> bool:
    full_texts = job.records.filter(full_text=FullText.WAITING)
    return Outcome.WAITING in job.outcomes or full_texts.exists()


@contextmanager
def recording(job: Import) -> Iterator[None]:
    """`changing`, for a worker."""
    with transaction.atomic():
        hold_until_commit(Lock.STORING_PAPERS)
        if not Import.objects.filter(id=job.id).exists():
            raise Cancelled
        with changing(job):
            if job.is_cancelled:
                raise Cancelled
            yield


def add_rows(job: Import, items: Sequence[Item]) -> None:
    first = job.record_count + 1
    rows = [ImportedRecord(source_id=job.id, position=first + n) for n in range(len(items))]
    store_records(job, list(zip(rows, items, strict=True)))
    for row in rows:
        row.abstract_id = row.abstract.id if row.abstract else None  # it had none when assigned
    copy_rows(ImportedRecord, rows)
    _count(job, Counter(row.outcome for row in rows))


def save_fetched_rows(
    job: Import, rows: list[ImportedRecord], settled: list[ImportedRecord]
) -> None:
    """Of the rows, the `settled` ones were waiting, and have been given their outcomes."""
    for row in rows:
        row.attempts = 0  # for its full text
    ImportedRecord.objects.bulk_create(  # an upsert is many times faster than bulk_update
        rows,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[
            "outcome",
            "reason",
            "abstract",
            "pmid",
            "pmcid",
            "given",
            "full_text",
            "attempts",
        ],
    )
    _count(job, Counter(row.outcome for row in settled))
    _count(job, {Outcome.WAITING: -len(settled)})


def give_up(job: Import, rows: QuerySet[ImportedRecord]) -> None:
    """On whatever they still wait for."""
    move_rows(job, rows, Outcome.WAITING, Outcome.FAILED, job.problem)
    waiting = rows.filter(full_text=FullText.WAITING)
    waiting.update(full_text=FullText.FAILED, reason=job.problem, attempts=0)


def move_rows(
    job: Import, rows: QuerySet[ImportedRecord], old: Outcome, new: Outcome, reason: str = ""
) -> None:
    moved = rows.filter(outcome=old).update(outcome=new, reason=reason, attempts=0)
    _count(job, {old: -moved, new: moved})


def _count(job: Import, changes: Mapping[Any, int]) -> None:
    for outcome, change in changes.items():
        job.outcomes[str(outcome)] = job.outcomes.get(outcome, 0) + change
