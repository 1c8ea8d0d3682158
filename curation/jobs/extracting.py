"""Runs the pipeline over waiting abstracts."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from django.db import Error, transaction
from django.db.models import F, Func, IntegerField, QuerySet

from curation.evidence.findings import store_evidence
from curation.failures import failure_note
from curation.isolation import isolated, time_limit
from curation.jobs.installed_pipeline import installed_pipeline
from curation.locks import Lock, holding
from curation.models.imports import Import
from curation.models.papers import Abstract
from curation.models.tier_choice import TierChoice
from curation.queries.tier_choice import current_choice, outdated_abstracts
from extraction.batching import in_batches

if TYPE_CHECKING:
    from extraction.pipeline import Pipeline

log = logging.getLogger(__name__)
_MOST_ATTEMPTS = 3
# A batch is dropped for a paste, but not a smallest one, or pastes could starve an import.
_SMALLEST_BATCH, _LARGEST_BATCH = 10, 100  # in abstracts
_CHARACTERS_OF_AN_ABSTRACT = 2000  # by which an article counts as many
_batch_size = _LARGEST_BATCH


class _PasteIsWaiting(BaseException):
    """No Exception, which would be taken for a failure of the work."""


def extract_next_batch() -> bool:
    """Returns whether there was anything to do.

    The rows stay locked until their results commit, so each abstract is done exactly once even if
    the worker is killed. The newest import goes first: a paste does not wait behind a large file.
    """
    global _batch_size
    current = current_choice()
    waiting = Abstract.objects.filter(state=Abstract.State.WAITING).order_by("-source_id", "id")
    for queue in (waiting, outdated_abstracts(current)):
        try:
            with _claimed(queue) as abstracts:
                if not abstracts:
                    continue
                _process(abstracts, current)
        except _PasteIsWaiting:
            _batch_size = _SMALLEST_BATCH
        else:
            _batch_size = min(_batch_size + _weight(abstracts), _LARGEST_BATCH)
        return True
    return False


@contextmanager
def _claimed(queue: QuerySet[Abstract]) -> Iterator[list[Abstract]]:
    """The attempt is committed first, so that it stays counted if the process dies."""
    free, ids = queue.select_for_update(skip_locked=True, of=["self"], no_key=True), []
    try:
        with ExitStack() as until_done:
            with holding(Lock.CLAIMING_ABSTRACTS):  # covers the gap between the two transactions
                with transaction.atomic():
                    ids = _next_ids(free)
                    Abstract.objects.filter(id__in=ids).update(attempts=F("attempts") + 1)
                until_done.enter_context(transaction.atomic())
                abstracts = list(free.filter(id__in=ids).select_related("paper"))
            yield abstracts
    except BaseException:  # the process lives, so this attempt is not held against them
        with suppress(Error):
            Abstract.objects.filter(id__in=ids, attempts__gt=0).update(attempts=F("attempts") - 1)
        raise


def _next_ids(free: QuerySet[Abstract]) -> list[int]:
    """A paste goes by itself, to be done sooner. So does each abstract of a batch that died."""
    # PostgreSQL knows a text's bytes without reading it.
    sized = free.annotate(
        size=Func("full_text", function="octet_length", output_field=IntegerField())
    )
    rows = sized.values_list("id", "attempts", "source_id", "source__is_pasted", "size", named=True)
    batches = in_batches(
        rows[:_batch_size], _batch_size, lambda row: 1 + row.size // _CHARACTERS_OF_AN_ABSTRACT
    )
    groups = groupby(
        next(batches, []),
        lambda row: (row.attempts and row.id, row.source__is_pasted and row.source_id),
    )
    return next(([row.id for row in group] for _, group in groups), [])


def _weight(abstracts: list[Abstract]) -> int:
    return sum(1 + len(one.full_text) // _CHARACTERS_OF_AN_ABSTRACT for one in abstracts)


def _process(abstracts: list[Abstract], current: TierChoice) -> None:
    rows = Abstract.objects.filter(id__in=[abstract.id for abstract in abstracts])
    if abstracts[0].attempts > _MOST_ATTEMPTS:
        note = "Extraction failed (it kept stopping the worker)."
        rows.update(state=Abstract.State.FAILED, note=note, tier_choice=current.id, attempts=0)
        return
    pipeline = installed_pipeline(current.tiers)
    outcomes = isolated(partial(_extract, pipeline, current.tiers), abstracts)
    rows.update(state=Abstract.State.DONE, note="", tier_choice=current.id, attempts=0)
    for abstract, outcome in zip(abstracts, outcomes, strict=True):
        if isinstance(outcome, Exception):
            log.error("Abstract %d could not be processed", abstract.id, exc_info=outcome)
            note = failure_note(outcome)
            rows.filter(id=abstract.id).update(state=Abstract.State.FAILED, note=note)
        elif outcome:
            rows.filter(id=abstract.id).update(note=f"Sentences skipped as too long: {outcome}.")


def _extract(pipeline: "Pipeline", tiers: list[str], abstracts: list[Abstract]) -> list[int]:
    """Stores the evidence, and returns how many sentences were skipped in each abstract."""
    records = [replace(one.record, marked_names=tuple(one.paper.marked_names)) for one in abstracts]
    give_way = partial(_give_way_to_pastes, min(_weight(abstracts), _batch_size))
    with time_limit(records):
        extractions = pipeline.extract(records, tiers, give_way)
    with transaction.atomic():
        store_evidence(list(zip(abstracts, extractions, strict=True)))
    return [len(extraction.skipped) for extraction in extractions]


def _give_way_to_pastes(batch_size: int) -> None:
    pastes = Import.objects.filter(is_pasted=True, is_read=False, is_cancelled=False)
    if batch_size > _SMALLEST_BATCH and pastes.exists():
        raise _PasteIsWaiting
