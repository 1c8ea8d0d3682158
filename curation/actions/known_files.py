"""Loads and removes files of known interactions."""

from typing import IO

from django.contrib.auth.models import User
from django.db import connection, transaction

from curation.evidence.relations import stored_proteins
from curation.known.pairs import Pairs
from curation.models.known import KnownFile, KnownPair
from curation.queries.known import kinds_in
from curation.queries.proteins import current_lexicon
from extraction.errors import UserError

_TABLE = KnownPair._meta.db_table


def load_known_file(user: User, name: str, file: IO[bytes]) -> KnownFile:
    """All of it, or on an error none."""
    pairs = Pairs(file, current_lexicon())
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
    return known


def remove_known_file(file_id: int) -> None:
    KnownFile.objects.filter(id=file_id).delete()
