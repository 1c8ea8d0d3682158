"""Gets from PubMed and PMC what imports are waiting for, one request at a time.

Nothing here sleeps through a fault: the time of the next try is stored, and other work goes on.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db.models import F, Min, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from curation.failures import OUTAGES
from curation.jobs.full_texts import ask_for_articles, ask_for_pmcids, store_articles
from curation.locks import Lock, holding
from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.papers.arrivals import need_no_fetching, store_records
from curation.papers.outcomes import Cancelled, add_rows, give_up, recording, save_fetched_rows
from curation.pubmed import pace
from curation.pubmed.faults import Fault, Misconfigured, Rejected, Throttled, Unreachable
from curation.pubmed.records import fetch_records
from curation.pubmed.search import ALL_PMIDS, list_hits
from extraction.batching import in_batches
from extraction.readers.pmid_lists import MOST_PMIDS
from extraction.readers.record import BadRecord, Record

log = logging.getLogger(__name__)
# By the number of failed attempts. Smaller requests get through, or find the ID at fault.
_BATCH_SIZES = (200, 200, 50, 12, 3, 1)
_ARTICLES = (10, 10, 3, 3, 1, 1)  # each has 100 to 300 KB
_MOST_FAILURES, _MOST_FAILURES_OFFLINE = 10, 3
# Seconds, doubling from the first. An import that is under way outlasts a longer outage.
_FIRST_PAUSE, _LONGEST_PAUSE, _LONGEST_PAUSE_UNDER_WAY = 1.0, 4, 120
_Fetch = Callable[[Import, list[ImportedRecord]], None]


def seconds_until_request() -> float | None:
    """None if nothing is wanted from PubMed."""
    if soonest := _fetching().aggregate(soonest=Min("next_request"))["soonest"]:
        return max(float((soonest - timezone.now()).total_seconds()), pace.seconds_until_turn())
    return None


def send_next_request() -> bool:
    """Returns whether one was due. Imports take turns, so a short list overtakes a long one."""
    due = _fetching().filter(next_request__lte=timezone.now()).order_by("next_request")
    for job_id in due.values_list("id", flat=True):
        if pace.seconds_until_turn() > pace.SECONDS_APART:
            break
        with holding(Lock.FETCHING, job_id, wait=False) as taken:
            if taken and (job := due.filter(id=job_id).first()):
                with suppress(Cancelled):
                    _send(job)
                return True
    return False


def _fetching() -> QuerySet[Import]:
    return Import.objects.filter(next_request__isnull=False, is_cancelled=False)


def _send(job: Import) -> None:
    fetch, rows = _next_batch(job) if job.is_read else (None, [])
    try:
        fetch(job, rows) if fetch else _list(job)
    except Fault as fault:
        _note_failure(job, rows, fault)
    except (Cancelled, *OUTAGES):
        raise
    except Exception:
        log.exception("Import %d failed", job.id)
        fault_here = Fault("The reply could not be stored. The server's log has the details.")
        _note_failure(job, rows, fault_here)


def _next_batch(job: Import) -> tuple[_Fetch, list[ImportedRecord]]:
    """All the abstracts come first, since each request brings many of them."""
    abstracts = job.records.filter(outcome=Outcome.WAITING, pmid__isnull=False)
    if rows := list(abstracts.order_by("position")[: _BATCH_SIZES[0]]):
        return _fetch, rows[: _BATCH_SIZES[rows[0].attempts]]
    waiting = job.records.filter(full_text=FullText.WAITING).order_by("position")
    if (rows := list(waiting[: _BATCH_SIZES[0]]))[0].pmcid:
        return _fetch_articles, [row for row in rows if row.pmcid][: _ARTICLES[rows[0].attempts]]
    return _look_up, [row for row in rows if not row.pmcid][: _BATCH_SIZES[rows[0].attempts]]


def _fetch(job: Import, rows: list[ImportedRecord]) -> None:
    pmids = [row.pmid for row in rows if row.pmid]
    found: dict[int, Record | BadRecord] = {}
    if not job.refreshes:  # another import may have stored some since these were listed
        stored = need_no_fetching(pmids)
        found = {pmid: Record(pmid=str(pmid)) for pmid in pmids if pmid in stored}
    if wanted := [pmid for pmid in pmids if pmid not in found]:
        found |= fetch_records(wanted)
    for row in rows:
        row.outcome = Outcome.NOT_FOUND
        record = found.get(row.pmid or 0)
        if job.is_check and isinstance(record, Record) and record.is_retracted:
            row.reason = "Retracted since it was last fetched."
    with recording(job):
        items = [(row, found[row.pmid]) for row in rows if row.pmid in found]
        store_records(job, items, are_fetched=True)
        save_fetched_rows(job, rows, settled=rows)
        if wanted:
            _note_success(job)


def _look_up(job: Import, rows: list[ImportedRecord]) -> None:
    ask_for_pmcids(rows)
    with recording(job):
        save_fetched_rows(job, rows, settled=[])
        _note_success(job)


def _fetch_articles(job: Import, rows: list[ImportedRecord]) -> None:
    found = ask_for_articles(job, rows)
    with recording(job):
        store_articles(job, rows, found)
        _note_success(job)


def _list(job: Import) -> None:
    within = job.unlisted[-1]
    hits, halves = list_hits(job.query, within)
    with recording(job):
        _note_success(job)
        if within == ALL_PMIDS:
            job.hits = hits.count
        if hits.are_too_many:
            job.is_read, job.unlisted = True, []
            job.error = f"The search has {hits.count:,} hits; {MOST_PMIDS:,} can be imported."
            return
        job.unlisted[-1:] = halves
        for pmids in in_batches([] if halves else hits.pmids, 1000):
            add_rows(job, [Record(pmid=str(pmid), is_stub=True) for pmid in pmids])
        job.is_read = not job.unlisted
        if job.is_read and not job.record_count and not job.hits:
            job.error = "PubMed finds nothing for this search."
        elif job.is_read and job.record_count < (job.hits or 0):
            job.error = f"PubMed counted {job.hits:,} hits, but listed only {job.record_count:,}."


def _note_success(job: Import) -> None:
    job.is_answered, job.failures, job.problem = True, 0, ""
    job.next_request = timezone.now()


def _note_failure(job: Import, rows: list[ImportedRecord], fault: Fault) -> None:
    with recording(job):
        job.failures, job.problem = job.failures + 1, str(fault)
        job.next_request = timezone.now() + timedelta(seconds=_pause(job, fault))
        if _is_hopeless(job, fault):
            give_up(job, job.records.all())
            if not job.is_read:
                job.is_read, job.error = True, "The search's hits could not all be listed."
        elif not isinstance(fault, Unreachable | Throttled):
            asked = job.records.filter(id__in=[row.id for row in rows])
            asked.update(attempts=Least(F("attempts") + 1, len(_BATCH_SIZES) - 1))
            if rows and rows[0].attempts == len(_BATCH_SIZES) - 1:
                give_up(job, asked)


def _is_hopeless(job: Import, fault: Fault) -> bool:
    is_offline = isinstance(fault, Unreachable) and not job.is_answered
    limit = _MOST_FAILURES_OFFLINE if is_offline else _MOST_FAILURES
    return isinstance(fault, Misconfigured) or job.failures >= limit


def _pause(job: Import, fault: Fault) -> float:
    if isinstance(fault, Rejected):
        return 0
    longest = _LONGEST_PAUSE_UNDER_WAY if job.is_answered else _LONGEST_PAUSE
    return min(_FIRST_PAUSE * 2.0 ** (job.failures - 1), longest)
