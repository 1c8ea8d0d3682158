"""Reads uploaded files into papers, in batches that survive a restart."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.db.models import QuerySet

from curation.actions.extracting import extract_next_batch
from curation.actions.outcomes import Cancelled, add_rows, recording
from curation.actions.papers import Item
from curation.broker import wake_worker
from curation.failures import OUTAGES
from curation.locks import Lock, holding
from curation.models.imports import Import, UploadChunk
from curation.models.papers import Paper
from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.lines import read_lines
from extraction.readers.pmid_lists import read_pmid_list
from extraction.readers.record import Deletion, Entry, Remark, storable

log = logging.getLogger(__name__)
_RECORDS_PER_BATCH = 500
_MOST_NAMED_DELETIONS = 20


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
                with suppress(Cancelled):
                    _read(job)
                return True
    return False


def _read(job: Import) -> None:
    error, asides = "", _Asides()
    try:
        items = islice(asides.sift(_entries(job)), job.record_count, None)
        for number, batch in enumerate(in_batches(items, _RECORDS_PER_BATCH)):
            with recording(job):
                add_rows(job, batch)
            if len(batch) == _RECORDS_PER_BATCH:
                if number == 0:
                    wake_worker()  # another one can start extracting
                let_pastes_through(after=job.id)
        if not job.record_count and not asides.remarks():
            error = "The file holds no records."
    except UserError as problem:
        error = storable(str(problem))
    except (Cancelled, *OUTAGES, OSError):
        raise  # the file is not at fault, and is read on from here later
    except Exception:
        log.exception("Import %d failed", job.id)
        error = "The file could not be read. The server's log has the details."
    with recording(job):
        job.is_read, job.error, job.remarks = True, error, asides.remarks()
        job.chunks.all().delete()


def _entries(job: Import) -> Iterator[Entry]:
    with tempfile.TemporaryFile() as file:
        for chunk_id in job.chunks.order_by("id").values_list("id", flat=True):
            file.write(UploadChunk.objects.get(id=chunk_id).content)
        file.seek(0)
        if job.kind == Import.Kind.PMIDS:
            yield from read_pmid_list(read_lines(file))
        else:
            yield from read_entries(file, annotations=job.uses_annotations)


class _Asides:
    """What a file holds besides its records."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._deleted: list[int] = []

    def sift(self, entries: Iterable[Entry]) -> Iterator[Item]:
        for entry in entries:
            if isinstance(entry, Remark):
                self._counts[entry.subject] += entry.count
            elif isinstance(entry, Deletion):
                self._deleted.append(entry.pmid)
            else:
                yield entry

    def remarks(self) -> list[str]:
        remarks = [str(Remark(*counted)) for counted in self._counts.items()]
        if self._deleted:
            remarks.append(str(Remark("Citations that PubMed has deleted", len(self._deleted))))
        stored = Paper.objects.filter(pmid__in=self._deleted).order_by("pmid")
        if pmids := list(stored.values_list("pmid", flat=True)):
            named = ", ".join(map(str, pmids[:_MOST_NAMED_DELETIONS]))
            more = f" and {len(rest):,} more" if (rest := pmids[_MOST_NAMED_DELETIONS:]) else ""
            remarks.append(f"Stored here, and kept with their votes: PMID {named}{more}.")
        return remarks
