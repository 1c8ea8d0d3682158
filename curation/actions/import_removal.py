"""Removes an import, with the papers that only it brought and on which nobody has worked."""

from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from curation.actions.imports import cancel_import
from curation.broker import wake_worker
from curation.derived.relation_status import lock_relations, settle
from curation.evidence.relations import lock_corrections
from curation.locks import Lock, hold_until_commit
from curation.models.imports import Import, ImportedRecord
from curation.models.papers import Abstract, Paper
from curation.models.proteins import Correction, OrganismChoice
from curation.models.relations import Evidence
from curation.models.votes import FullReading, Vote, VotedSentence
from curation.queries.plain_sql import among

MOST_AT_ONCE = 200  # records
# Django would load every row before deleting it.
_DELETE = """
    DELETE FROM curation_importedrecord WHERE id = ANY(%(records)s);
    UPDATE curation_importedrecord SET abstract_id = NULL FROM curation_abstract abstract
    WHERE abstract_id = abstract.id AND paper_id = ANY(%(papers)s);
    DELETE FROM curation_evidence WHERE paper_id = ANY(%(papers)s);
    DELETE FROM curation_tagging USING curation_abstract abstract
    WHERE abstract_id = abstract.id AND paper_id = ANY(%(papers)s);
    DELETE FROM curation_abstract WHERE paper_id = ANY(%(papers)s);
    DELETE FROM curation_paperkey WHERE paper_id = ANY(%(papers)s);
    DELETE FROM curation_paper WHERE id = ANY(%(papers)s);
"""
_DELETE_EMPTIED = """
    DELETE FROM curation_relation emptied WHERE id = ANY(%s) AND moved_to IS NULL
    AND NOT EXISTS (SELECT FROM curation_evidence WHERE relation_id = emptied.id)
    AND NOT EXISTS (SELECT FROM curation_vote WHERE relation_id = emptied.id)
    AND NOT EXISTS (SELECT FROM curation_correction WHERE relation_id = emptied.id)
"""


class Removal(NamedTuple):
    """Papers, by what would become of them."""

    going: set[int]
    worked_on: set[int]
    shared: set[int]  # with another import

    @classmethod
    def of(cls, job: Import, records: QuerySet[ImportedRecord] | None = None) -> "Removal":
        papers = _papers_of(job.records.all() if records is None else records)
        own = set(papers.values_list("id", flat=True))
        votes = Vote.objects.filter(evidence__paper__in=papers).values_list("evidence__paper")
        worked_on = votes.union(
            VotedSentence.objects.filter(evidence__paper__in=papers).values_list("evidence__paper"),
            Vote.objects.filter(paper__in=papers).values_list("paper"),
            Correction.objects.filter(paper__in=papers).values_list("paper"),
            OrganismChoice.objects.filter(paper__in=papers).values_list("paper"),
            papers.exclude(progress=Paper.Progress.TO_DO).values_list("id"),
            FullReading.objects.filter(abstract__paper__in=papers).values_list("abstract__paper"),
        )
        staying = {paper for (paper,) in worked_on}
        others = ImportedRecord.objects.filter(abstract__paper=OuterRef("id")).exclude(source=job)
        others = others.exclude(source__kind=Import.Kind.CHECK)  # that brought nothing
        shared = set(papers.filter(Exists(others)).values_list("id", flat=True)) - staying
        return cls(own - staying - shared, staying, shared)

    @property
    def sentences(self) -> int:
        return Evidence.objects.filter(paper__in=among(self.going), is_active=True).count()


@transaction.atomic
def remove_import(job: Import) -> Removal | None:
    """None if it is so large that a worker does it."""
    hold_until_commit(Lock.STORING_PAPERS)
    if job.records.all()[MOST_AT_ONCE:].exists():
        cancel_import(job)
        Import.objects.filter(id=job.id).update(is_being_removed=True, is_cancelled=True)
        transaction.on_commit(wake_worker)
        return None
    removal = remove_records(job, job.records.all())
    job.abstracts.filter(state=Abstract.State.CANCELLED).update(state=Abstract.State.WAITING)
    job.delete()
    return removal


def remove_records(job: Import, records: QuerySet[ImportedRecord]) -> Removal:
    """Call inside a transaction that holds the lock on storing papers."""
    abstracts = Abstract.objects.filter(paper__in=_papers_of(records))
    list(abstracts.order_by("id").select_for_update().values_list("id"))  # waits for a worker
    lock_corrections(to_change=True)  # or evidence could be filed under a relation that goes
    evidence = Evidence.objects.filter(paper__in=_papers_of(records))
    relations = lock_relations(set(evidence.values_list("relation", flat=True)))
    removal = Removal.of(job, records)  # no vote can come between now
    ids = list(records.values_list("id", flat=True))
    with connection.cursor() as cursor:
        cursor.execute(_DELETE, {"records": ids, "papers": list(removal.going)})
        settle(relations)
        cursor.execute(_DELETE_EMPTIED, [[relation.id for relation in relations]])
    return removal


def _papers_of(records: QuerySet[ImportedRecord]) -> QuerySet[Paper]:
    return Paper.objects.filter(id__in=records.values("abstract__paper"))
