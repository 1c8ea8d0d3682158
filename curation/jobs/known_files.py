"""Loads the files of known interactions that have been uploaded."""

from functools import partial
from typing import IO

from django.contrib.auth.models import User
from django.db import connection, transaction

from curation.evidence.relations import stored_proteins
from curation.jobs.reading import let_pastes_through
from curation.jobs.waiting_uploads import load_next
from curation.known.pairs import Pairs
from curation.locks import Lock
from curation.models.known import KnownChunk, KnownFile, KnownPair, KnownUpload
from curation.queries.known import kinds_in
from curation.queries.proteins import current_lexicon
from curation.uploads import opened_upload
from extraction.errors import UserError

_TABLE = KnownPair._meta.db_table


def is_known_file_waiting() -> bool:
    return KnownUpload.objects.filter(problem="").exists()


def load_next_known_file() -> bool:
    """Returns whether there was anything to do."""
    return is_known_file_waiting() and load_next(
        KnownUpload, Lock.KNOWN_FILES, _load, _fail, "Split the file."
    )


def _load(upload: KnownUpload) -> None:
    with opened_upload(upload) as file:
        load_known_file(upload.user, upload.name, file, upload.id)


def _fail(upload: KnownUpload, problem: str) -> None:
    KnownUpload.objects.filter(id=upload.id).update(problem=problem)
    upload.chunks.all().delete()


def load_known_file(user: User, name: str, file: IO[bytes], upload_id: int = 0) -> KnownFile:
    """All of it, or on an error none."""
    pairs = Pairs(file, current_lexicon(), partial(_report, upload_id))
    if pairs.rows == pairs.unused.total():
        reasons = "".join(f" {count:,} {reason};" for reason, count in pairs.unused.items())
        raise UserError(
            f"None of its {pairs.rows:,} interactions can be used:{reasons.rstrip(';')}."
            if pairs.rows
            else "The file holds no interactions."
        )
    ids = {key: protein.id for key, protein in stored_proteins(pairs.proteins).items()}
    with transaction.atomic(), connection.cursor() as cursor:
        known = KnownFile.objects.create(
            user=user, name=name, rows=pairs.rows, size=0, left_out=dict(pairs.unused)
        )
        with cursor.copy(f"COPY {_TABLE} (a_id, b_id, file_id) FROM STDIN") as copy:
            for a, b in pairs.as_ids(ids):
                copy.write_row((a, b, known.id))
                known.size += 1
        cursor.execute(f"ANALYZE {_TABLE}")  # or the next pages are planned for an empty table
        known.kinds = kinds_in(known)
        known.save(update_fields=["size", "kinds"])
        KnownChunk.objects.filter(upload=upload_id).delete()
        KnownUpload.objects.filter(id=upload_id).delete()
    return known


def _report(upload_id: int, rows: int) -> None:
    KnownUpload.objects.filter(id=upload_id).update(rows=rows)
    let_pastes_through()
