"""A made-up database of any size."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_SEED_TEXT = (
    "We show here that the adaptor GRB2 binds directly to SOS1 in resting cells, and that the"
    " binding grows stronger when they are kept in the dark for a day or two. "
    + "This sentence only gives the abstract its usual length, and says nothing of any protein. "
    * 14
)


def fill(rows: int) -> None:
    """Replaces all data with so many rows of evidence, and one administrator."""
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection, transaction

    from curation.actions.imports import start_import
    from curation.derived.relation_status import lock_relations, settle
    from curation.jobs.schedule import do_some_work
    from curation.launcher.database import migrate
    from curation.models.imports import Import
    from curation.models.relations import Relation
    from extraction.batching import in_batches

    migrate()
    call_command("flush", interactive=False)
    start_import("seed", io.BytesIO(_SEED_TEXT.encode()), User.objects.create_superuser("own"))
    while do_some_work():
        pass
    Import.objects.create(name="small", is_read=True)
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # checks no foreign keys
        cursor.execute("SET maintenance_work_mem = '256MB'")
        with _without_indexes(cursor):
            cursor.execute(Path(__file__).with_name("fill.sql").read_text(), {"rows": rows})
        cursor.execute("ANALYZE")
        for ids in in_batches(Relation.objects.values_list("id", flat=True), 5000):
            with transaction.atomic():
                settle(lock_relations(ids))
        cursor.execute("RESET session_replication_role; RESET maintenance_work_mem")
        cursor.execute("VACUUM ANALYZE")


@contextmanager
def _without_indexes(cursor: Any) -> Iterator[None]:
    """Building them afterwards is several times faster."""
    cursor.execute(
        "SELECT indexname, indexdef FROM pg_indexes WHERE tablename ~ '^curation_'"
        " AND indexname NOT IN (SELECT conname FROM pg_constraint)"
    )
    indexes = dict(cursor.fetchall())
    cursor.execute(f"DROP INDEX {', '.join(indexes)}")
    yield
    cursor.execute(";".join(indexes.values()))
