"""Marks papers as retracted, and takes their sentences out of what they supported."""

from django.db.models import Q, QuerySet

from curation.actions.settling import lock_relations, settle
from curation.models.papers import Abstract, Paper, Retraction
from curation.models.relations import Evidence
from extraction.readers.record import Record


def apply_retractions(records: list[Record], paper_ids: list[int], *, is_refresh: bool) -> None:
    """Call last in the transaction that stores the records. `paper_ids` are retracted ones.

    An old file does not know of a later retraction, so only a refresh from PubMed lifts one.
    """
    by_notice = {int(pmid) for record in records for pmid in record.retracts}
    Retraction.objects.bulk_create(map(Retraction, sorted(by_notice)), ignore_conflicts=True)
    pmids = {int(record.pmid) for record in records if record.pmid}
    retracted = {
        *(int(record.pmid) for record in records if record.pmid and record.is_retracted),
        *Retraction.objects.filter(pmid__in=pmids | by_notice).values_list("pmid", flat=True),
    }
    changed = _mark(Paper.objects.filter(Q(id__in=paper_ids) | Q(pmid__in=retracted)), True)
    if is_refresh:
        changed += _mark(Paper.objects.filter(pmid__in=pmids - retracted), False)
    if changed:
        # Waits for a worker that is extracting them, whose evidence would be missed otherwise.
        list(Abstract.objects.filter(paper__in=changed).select_for_update(no_key=True).only("id"))
        evidence = Evidence.objects.filter(paper__in=changed)
        settle(lock_relations(set(evidence.values_list("relation_id", flat=True))))


def _mark(papers: QuerySet[Paper], is_retracted: bool) -> list[int]:
    ids = list(papers.exclude(is_retracted=is_retracted).values_list("id", flat=True))
    Paper.objects.filter(id__in=ids).update(is_retracted=is_retracted)
    return ids
