"""Inserts many rows through COPY, which is several times faster than `bulk_create`."""

from collections.abc import Iterable
from typing import TypeVar

from django.db import connection
from django.db.models import Func, JSONField, Model
from psycopg.types.json import Jsonb

Row = TypeVar("Row", bound=Model)


def copy_rows(model: type[Row], rows: Iterable[Row]) -> None:
    """Each field must have a value, unless the database computes it. Rows learn no ids."""
    fields = [
        one
        for one in model._meta.concrete_fields
        if not (one.primary_key or isinstance(one.db_default, Func))
    ]
    names = [field.attname for field in fields]
    as_json = [number for number, field in enumerate(fields) if isinstance(field, JSONField)]
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {model._meta.db_table} ({', '.join(names)}) FROM STDIN") as copy,
    ):
        for row in rows:
            values = [getattr(row, name) for name in names]
            for number in as_json:
                values[number] = None if values[number] is None else Jsonb(values[number])
            copy.write_row(values)
