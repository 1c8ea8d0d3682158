"""Takes back what a file gave when it was read in the wrong encoding."""

from django.db.models import Exists, OuterRef

from curation.actions.outcomes import recording
from curation.actions.settling import lock_relations, settle
from curation.locks import Lock, holding
from curation.models.imports import Import, ImportedRecord
from curation.models.papers import Abstract, Paper
from curation.models.proteins import Correction
from curation.models.relations import Evidence
from curation.models.votes import FullReading, Vote


def forget_reading(job: Import) -> None:
    """Papers that someone has worked on, or that another import brought too, stay."""
    with holding(Lock.FETCHING, job.id), recording(job):
        list(job.abstracts.select_for_update().values("id"))  # waits for a worker
        own = Paper.objects.filter(id__in=job.abstracts.values("paper"))
        evidence = Evidence.objects.filter(paper__in=own)
        relations = lock_relations(set(evidence.values_list("relation_id", flat=True)))
        paper = OuterRef("id")
        for reasons in (
            ImportedRecord.objects.filter(abstract__paper=paper).exclude(source=job),
            Abstract.objects.filter(paper=paper).exclude(source=job),
            Vote.objects.filter(evidence__paper=paper),
            Vote.objects.filter(evidence=None, relation__evidence__paper=paper),
            FullReading.objects.filter(abstract__paper=paper),
            Correction.objects.filter(paper=paper),
        ):
            own = own.exclude(Exists(reasons))
        job.records.all().delete()
        Paper.objects.filter(id__in=list(own.values_list("id", flat=True))).delete()
        settle(relations)
        job.outcomes, job.is_misread = {}, False
