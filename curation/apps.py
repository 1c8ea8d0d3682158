from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class CurationConfig(AppConfig):
    name = "curation"

    def ready(self) -> None:
        post_migrate.connect(_settle_stale_relations, sender=self)


def _settle_stale_relations(**_: Any) -> None:
    """A migration cannot derive anything itself, since it must not depend on today's code."""
    from curation.actions.filing import settle_stale_relations

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        settle_stale_relations()
