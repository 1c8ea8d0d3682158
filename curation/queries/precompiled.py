"""Querysets whose SQL is written once, for what every vote runs.

Django takes several times longer to write a small query than PostgreSQL takes to answer it.
"""

from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, BooleanField, Expression, F, Func, QuerySet

Row = TypeVar("Row")


class Given(Expression):
    """Stands for a number or flag that is passed, under this name, when the query is run."""

    output_field = BigIntegerField()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def among(field: str, name: str, sql_type: str = "bigint") -> Func:
    """A condition like `field__in`, for a list that is passed under this name."""
    return Func(
        F(field),
        Given(name),
        template=f"%(expressions)s::{sql_type}[])",
        arg_joiner=" = ANY(",
        output_field=BooleanField(),
    )


class Precompiled(Generic[Row]):
    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset = queryset

    def all(self, **given: object) -> list[Row]:
        original, sql, parameters = self._compiled
        values = [given[one.name] if isinstance(one, Given) else one for one in parameters]
        compiler = copy(original)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, values)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    def first(self, **given: object) -> Row | None:
        """It adds no limit of its own."""
        return next(iter(self.all(**given)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, ...]:
        compiler = self._queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()
