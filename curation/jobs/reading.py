"""Reads uploaded files into papers, in batches that survive a restart."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from django.db import Error
from django.db.models import F, QuerySet

from curation.actions.import_removal import remove_records
from curation.broker import wake_worker
from curation.data_dir import is_disk_full
from curation.failures import OUTAGES
from curation.jobs.extracting import extract_next_batch
from curation.locks import Lock, holding
from curation.models.imports import Import
from curation.models.papers import Paper
from curation.papers.arrivals import Item
from curation.papers.outcomes import Cancelled, add_rows, recording
from curation.uploads import opened_upload
from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.asides import Asides
from extraction.readers.lines import read_lines
from extraction.readers.record import Entry, Record, Remark, storable
from extraction.readers.text_formats import read_pmid_list
from extraction.text.decoding import WESTERN

log = logging.getLogger(__name__)
_RECORDS_PER_BATCH = 500
_MOST_NAMED_DELETIONS = 20
_MOST_ATTEMPTS = 3


def unread_imports() -> QuerySet[Import]:
    """Files in the order given, but pastes go first."""
    unread = Import.objects.filter(is_read=False, is_cancelled=False)
    return unread.exclude(kind=Import.Kind.SEARCH).order_by("-is_pasted", "id")


def read_next_import() -> bool:
    """Reads one that no other worker is reading. Returns whether there was one."""
    return _read_one_of(unread_imports())


def let_pastes_through(after: int = 0) -> None:
    """Call between slow steps: someone is waiting for a paste. `after` is an import's id."""
    if _read_one_of(unread_imports().filter(is_pasted=True, kind=Import.Kind.FILE, id__gt=after)):
        extract_next_batch()


def _read_one_of(unread: QuerySet[Import]) -> bool:
    for job_id, is_pasted in unread.values_list("id", "is_pasted"):
        # Files share one lock, or a second worker could store an update before its baseline.
        with holding(Lock.READING_IMPORT, job_id if is_pasted else 0, wait=False) as taken:
            if taken and (job := unread.filter(id=job_id).first()):
                with suppress(Cancelled), _attempt(job):
                    _read(job)
                return True
    return False


@contextmanager
def _attempt(job: Import) -> Iterator[None]:
    """It is committed first, so that it stays counted if the process dies."""
    Import.objects.filter(id=job.id).update(attempts=F("attempts") + 1)
    job.attempts += 1
    try:
        yield
    except BaseException:
        _withdraw_attempt(job)
        raise


def _withdraw_attempt(job: Import) -> None:
    """The process lives, so it is not held against the file."""
    with suppress(Error):
        Import.objects.filter(id=job.id, attempts__gt=0).update(attempts=F("attempts") - 1)


def _read(job: Import) -> None:
    error, asides, encoding = "", Asides(), job.encoding
    try:
        if job.attempts > _MOST_ATTEMPTS:
            raise UserError("Reading failed (it kept stopping the worker). Split the file.")
        if job.is_misread:
            _forget_misreading(job)
        _store(job, islice(asides.sift(_entries(job)), job.record_count, None), encoding)
        if not (job.record_count or asides.remarks or asides.deleted):
            error = "The file holds no records."
    except UserError as problem:
        error = storable(str(problem))
    except (Cancelled, *OUTAGES, InterruptedError):
        raise  # the file is not at fault, and is read on from here later
    except OSError as problem:
        if is_disk_full():
            raise
        error = f"The server could not unpack the file: {problem.strerror or problem}."
    except Exception:
        log.exception("Import %d failed", job.id)
        error = "The file could not be read. The server's log has the details."
    with _recording_in(job, encoding):
        job.is_read, job.error, job.attempts = True, error, 0
        job.remarks = [*asides.remarks, *_deletions(asides.deleted)]
        job.doubtful_words = asides.doubtful_words
        if asides.encoding:
            job.remarks.append(asides.how_it_was_read)
        if not job.doubtful_words:
            job.chunks.all().delete()


def _forget_misreading(job: Import) -> None:
    with holding(Lock.FETCHING, job.id), recording(job):
        brought = job.records.filter(abstract__source=job)
        rows = list(brought.values_list("position", "abstract", "abstract__paper"))
        going = remove_records(job, job.records.all()).going
        job.misread = {str(position): own for position, own, paper in rows if paper not in going}
        job.outcomes, job.is_misread = {}, False


def _store(job: Import, items: Iterable[Item], encoding: str) -> None:
    for number, batch in enumerate(in_batches(items, _RECORDS_PER_BATCH, _weight)):
        with _recording_in(job, encoding):
            add_rows(job, batch)
            job.attempts = 1  # earlier ones did not stop here
        if sum(map(_weight, batch)) >= _RECORDS_PER_BATCH:
            if number == 0:
                wake_worker()  # another one can start extracting
            let_pastes_through(after=job.id)


def _weight(item: Item) -> int:
    """In abstracts: an article is as large as dozens, and a PDF as slow as hundreds."""
    if not isinstance(item, Record):
        return 1
    return 1 + len(item.body) // 2000 + _RECORDS_PER_BATCH // 4 * (item.body_format == "pdf")


@contextmanager
def _recording_in(job: Import, encoding: str) -> Iterator[None]:
    with recording(job):
        if job.encoding != encoding:  # chosen meanwhile, so the reading starts anew
            raise Cancelled
        yield


def _entries(job: Import) -> Iterator[Entry]:
    with opened_upload(job) as file:
        if job.kind == Import.Kind.FILE:
            encoding = job.encoding or WESTERN
            yield from read_entries(file, annotations=job.uses_annotations, encoding=encoding)
        else:
            yield from read_pmid_list(read_lines(file))


def _deletions(deleted: list[int]) -> Iterator[str]:
    if deleted:
        yield str(Remark("Citations that PubMed has deleted", len(deleted)))
    stored = Paper.objects.filter(pmid__in=deleted).order_by("pmid")
    if pmids := list(stored.values_list("pmid", flat=True)):
        named = ", ".join(map(str, pmids[:_MOST_NAMED_DELETIONS]))
        more = f" and {len(rest):,} more" if (rest := pmids[_MOST_NAMED_DELETIONS:]) else ""
        yield f"Stored here, and kept with their votes: PMID {named}{more}."
