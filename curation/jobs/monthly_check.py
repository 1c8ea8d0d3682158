"""Asks PubMed each month whether the papers behind accepted relations were revised or retracted."""

import io
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from curation.actions.imports import start_import_of
from curation.locks import Lock, holding
from curation.models.imports import Import
from curation.models.relations import Evidence, Status, Verdict
from extraction.batching import in_batches
from extraction.readers.pmid_lists import MOST_PMIDS

INTERVAL, INTERVAL_AFTER_SILENCE = timedelta(days=30), timedelta(days=1)


def is_check_due() -> bool:
    """Never in an installation that has not fetched from PubMed at someone's request."""
    if not settings.PPI_MONTHLY_CHECK:
        return False
    now, is_check = timezone.now(), Q(kind=Import.Kind.CHECK)
    has_had_its_turn = Q(is_answered=True) | Q(is_cancelled=True) | Q(next_request__isnull=False)
    return (
        Import.objects.filter(is_answered=True, created__lte=now - INTERVAL).exists()
        and not Import.objects.filter(
            Q(created__gt=now - INTERVAL_AFTER_SILENCE) | has_had_its_turn,
            is_check,
            created__gt=now - INTERVAL,
        ).exists()
        and _evidence_to_check().exists()
    )


def start_due_check() -> bool:
    """Returns whether one was due."""
    if not is_check_due():
        return False
    with holding(Lock.FETCHING):  # or two workers start one each
        return is_check_due() and bool(start_check())


@transaction.atomic
def start_check() -> list[Import]:
    """One import for as many PMIDs as a list may have. It replaces those that got no answer."""
    unanswered = Import.objects.filter(kind=Import.Kind.CHECK, is_answered=False, abstracts=None)
    unanswered.filter(is_read=True, next_request=None).delete()
    pmids = _evidence_to_check().values_list("paper__pmid", flat=True).distinct()
    return [
        start_import_of(
            f"Check at PubMed, {timezone.now():%Y-%m-%d}",
            io.BytesIO("\n".join(["PMID", *map(str, batch)]).encode()),
            kind=Import.Kind.CHECK,
            refreshes=True,
        )
        for batch in in_batches(pmids.order_by("paper__pmid"), MOST_PMIDS)
    ]


def _evidence_to_check() -> QuerySet[Evidence]:
    return Evidence.objects.filter(
        relation__status=Status.ACCEPTED,
        relation__is_sample=False,
        is_active=True,
        paper__pmid__isnull=False,
        paper__is_retracted=False,
    ).exclude(verdict=Verdict.REJECTED)
