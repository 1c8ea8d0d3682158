"""Runs the pipeline over waiting abstracts."""

import logging
from typing import TYPE_CHECKING

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from curation.actions.evidence import store_evidence
from curation.actions.installed_pipeline import installed_pipeline
from curation.models.papers import Abstract
from curation.models.tiers import Round
from curation.queries.rounds import current_round, outdated_abstracts

if TYPE_CHECKING:
    from extraction.pipeline import Pipeline

log = logging.getLogger(__name__)
_ABSTRACTS_PER_BATCH = 100


def extract_next_batch() -> bool:
    """Returns whether there was anything to do.

    The rows stay locked until their results commit, so each abstract is done exactly once even if
    the worker is killed. The newest import goes first: a paste does not wait behind a large file.
    """
    current = current_round()
    waiting = Abstract.objects.filter(state=Abstract.State.WAITING).order_by("-source_id", "id")
    with transaction.atomic():
        if abstracts := _claim(waiting) or _claim(outdated_abstracts(current)):
            _extract(installed_pipeline(), abstracts, current)
    return bool(abstracts)


def _claim(abstracts: QuerySet[Abstract]) -> list[Abstract]:
    free = abstracts.select_for_update(skip_locked=True, of=["self"], no_key=True)
    return list(free.select_related("paper")[:_ABSTRACTS_PER_BATCH])


def _extract(pipeline: "Pipeline", abstracts: list[Abstract], current: Round) -> None:
    rows = Abstract.objects.filter(id__in=[abstract.id for abstract in abstracts])
    try:
        extractions = pipeline.extract([abstract.record for abstract in abstracts], current.tiers)
        results = list(zip(abstracts, extractions, strict=True))
        with transaction.atomic():
            store_evidence(results)
    except (OperationalError, InterfaceError):
        raise  # no abstract is at fault, so all stay as they were
    except Exception as error:
        if len(abstracts) == 1:
            log.exception("Abstract %d could not be processed", abstracts[0].id)
            note = f"Extraction failed ({type(error).__name__})."
            rows.update(state=Abstract.State.FAILED, note=note, round=current.id)
            return
    else:
        rows.update(state=Abstract.State.DONE, note="", round=current.id)
        for abstract, result in results:
            if result.skipped:
                note = f"Sentences skipped as too long: {len(result.skipped)}."
                rows.filter(id=abstract.id).update(note=note)
        return
    # Halving finds the abstract at fault, which then fails alone.
    _extract(pipeline, abstracts[::2], current)
    _extract(pipeline, abstracts[1::2], current)
