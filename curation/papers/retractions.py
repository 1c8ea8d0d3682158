"""Marks papers as retracted, and takes their sentences out of what they supported."""

from curation.derived.relation_status import lock_relations, settle
from curation.models.papers import Abstract, Paper, Retraction, papers_with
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
    mark_retracted([*paper_ids, *papers_with(retracted).values_list("id", flat=True)])
    if is_refresh:
        sound = Paper.objects.filter(pmid__in=pmids - retracted)
        mark_retracted(list(sound.values_list("id", flat=True)), is_retracted=False)


def mark_retracted(paper_ids: list[int], *, is_retracted: bool = True) -> None:
    papers = Paper.objects.filter(id__in=paper_ids).exclude(is_retracted=is_retracted)
    if changed := list(papers.values_list("id", flat=True)):
        Paper.objects.filter(id__in=changed).update(is_retracted=is_retracted)
        # Waits for a worker that is extracting them, whose evidence would be missed otherwise.
        list(Abstract.objects.filter(paper__in=changed).select_for_update(no_key=True).only("id"))
        evidence = Evidence.objects.filter(paper__in=changed)
        settle(lock_relations(set(evidence.values_list("relation_id", flat=True))))
