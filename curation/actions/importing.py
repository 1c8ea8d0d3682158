"""Takes files in, and reads them into papers in batches that survive a restart."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction

from curation.actions.papers import store_records
from curation.broker import wake_worker
from curation.locks import Lock, holding
from curation.models.imports import Import, UploadChunk
from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.record import BadRecord, Record

log = logging.getLogger(__name__)
_CHUNK_BYTES = 2**20
_RECORDS_PER_BATCH = 500
TOO_LARGE = f"An upload may have {settings.PPI_LARGEST_UPLOAD // 10**6} MB. Compress or split it."


@transaction.atomic
def start_import(
    name: str, file: IO[bytes], user: User | None, *, is_sample: bool = False
) -> Import:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    job = Import.objects.create(name=printable, user=user, is_sample=is_sample)
    size = 0
    while content := file.read(_CHUNK_BYTES):
        if (size := size + len(content)) > settings.PPI_LARGEST_UPLOAD:
            raise UserError(f"{name}: {TOO_LARGE}")
        UploadChunk.objects.create(upload=job, content=content)
    transaction.on_commit(wake_worker)
    return job


def read_next_import() -> bool:
    """Reads one file that no other worker is reading. Returns whether there was one."""
    unread = Import.objects.filter(is_read=False).order_by("id")
    for job_id in unread.values_list("id", flat=True):
        with holding(Lock.READING_IMPORT, job_id, wait=False) as taken:
            if taken and (job := unread.filter(id=job_id).first()):
                _read(job)
                return True
    return False


def _read(job: Import) -> None:
    error = ""
    try:
        for batch in in_batches(islice(_records(job), job.record_count, None), _RECORDS_PER_BATCH):
            with transaction.atomic():
                counts = Counter(job.outcomes) + store_records(job, batch)
                Import.objects.filter(id=job.id).update(outcomes=counts)
            job.outcomes = counts
        if not job.record_count:
            error = "The file holds no records."
    except UserError as problem:
        error = str(problem)
    except (OperationalError, InterfaceError, OSError):
        raise  # the file is not at fault, and is read on from here later
    except Exception:
        log.exception("Import %d failed", job.id)
        error = "The file could not be read. The server's log has the details."
    with transaction.atomic():
        Import.objects.filter(id=job.id).update(is_read=True, error=error)
        job.chunks.all().delete()


def _records(job: Import) -> Iterator[Record | BadRecord]:
    with tempfile.TemporaryFile() as file:
        for chunk_id in job.chunks.order_by("id").values_list("id", flat=True):
            file.write(UploadChunk.objects.get(id=chunk_id).content)
        file.seek(0)
        yield from read_records(file)
