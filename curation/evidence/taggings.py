"""Stores what a paper's page and the list of papers need: the names, and the paper's rank."""

from typing import TYPE_CHECKING

from django.db import connection

from curation.models.papers import Abstract, Tagging

if TYPE_CHECKING:
    from extraction.results import Extraction

_RANKS = 10_000
# Whoever holds a paper's row is not waited for, as they may be waiting for its abstract.
_RANK = """
    UPDATE curation_paper SET rank = ranks.rank
    FROM unnest(%s::bigint[], %s::int[]) AS ranks (paper, rank)
    WHERE id = paper AND curation_paper.rank <> ranks.rank AND id IN (
        SELECT id FROM curation_paper WHERE id = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED
    )
"""


def store_taggings(results: list[tuple[Abstract, "Extraction"]]) -> None:
    taggings = [
        Tagging(
            abstract=abstract,
            mentions=[
                [*one.span, one.name, one.protein.key, one.is_species_stated]
                for one in result.mentions
            ],
        )
        for abstract, result in results
    ]
    Tagging.objects.bulk_create(
        taggings, update_conflicts=True, unique_fields=["abstract"], update_fields=["mentions"]
    )
    papers = [abstract.paper_id for abstract, _ in results]
    with connection.cursor() as cursor:
        cursor.execute(_RANK, [papers, [round(_RANKS * one.promise) for _, one in results], papers])
