"""Keeps an uploaded file in the database until a worker reads it. They need share no disk."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings

from curation.data_dir import is_disk_full
from curation.models.imports import Import
from curation.models.known import KnownUpload
from extraction.errors import UserError

_CHUNK_BYTES = 2**20
TOO_LARGE = f"An upload may have {settings.PPI_LARGEST_UPLOAD // 10**6} MB. Compress or split it."


def store_upload(owner: Import | KnownUpload, file: IO[bytes]) -> str:
    """Returns the file's digest."""
    size, digest = 0, hashlib.sha256()
    while content := file.read(_CHUNK_BYTES):
        if (size := size + len(content)) > settings.PPI_LARGEST_UPLOAD:
            raise UserError(f"{owner.name}: {TOO_LARGE}")
        if is_disk_full():
            raise UserError("Nothing was imported: the server's disk is full. Free some space.")
        owner.chunks.create(content=content)
        digest.update(content)
    return digest.hexdigest()


@contextmanager
def opened_upload(owner: Import | KnownUpload) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        for chunk_id in owner.chunks.order_by("id").values_list("id", flat=True):
            file.writelines(owner.chunks.filter(id=chunk_id).values_list("content", flat=True))
        file.seek(0)
        yield file
