"""Stores records so that no paper is ever counted twice."""

import hashlib
from collections import Counter, defaultdict
from uuid import UUID

from django.db.models import Q

from curation.locks import Lock, hold_until_commit
from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, Paper
from extraction.readers.record import BadRecord, Record


def store_records(job: Import, records: list[Record | BadRecord]) -> Counter[str]:
    """Call inside a transaction. Returns how many records had each outcome."""
    hold_until_commit(Lock.STORING_PAPERS)
    library = _Library(job, [record for record in records if isinstance(record, Record)])
    rows = []
    for position, record in enumerate(records, job.record_count + 1):
        row = ImportedRecord(source=job, position=position, pmid=_pmid(record))
        if isinstance(record, BadRecord):
            row.outcome, row.reason = Outcome.FAILED, record.reason
        else:
            row.outcome, row.abstract = library.add(record)
        rows.append(row)
    library.save()
    ImportedRecord.objects.bulk_create(rows)
    return Counter(str(row.outcome) for row in rows)


class _Library:
    """The stored abstracts that a batch could repeat or revise, and those that it adds."""

    def __init__(self, job: Import, records: list[Record]) -> None:
        self._job = job
        self._by_pmid: dict[int | None, list[Abstract]] = defaultdict(list)
        self._by_digest: dict[UUID, list[Abstract]] = defaultdict(list)
        self._new: list[Abstract] = []
        self._repeated: list[int] = []
        self._replaced: list[int] = []
        papers = Paper.objects.filter(pmid__in=[_pmid(record) for record in records])
        known = Abstract.objects.filter(
            Q(paper__in=list(papers.values_list("id", flat=True)))
            | Q(digest__in=[_digest(record) for record in records]),
            paper__is_sample=job.is_sample,
        )
        for abstract in known.select_related("paper").only("digest", "paper").order_by("id"):
            self._remember(abstract)

    def add(self, record: Record) -> tuple[Outcome, Abstract | None]:
        pmid, digest = _pmid(record), _digest(record)
        has_abstract = bool(record.abstract.strip())
        revisions = self._by_pmid[pmid] if pmid else []
        if not has_abstract and not record.title.strip():
            return Outcome.NO_ABSTRACT, None
        for same in self._by_digest[digest]:
            if pmid and not same.paper.pmid and not revisions:  # pasted first, uploaded now
                same.paper.pmid = pmid
                Paper.objects.filter(id=same.paper.id).update(pmid=pmid)
                revisions.append(same)
            if not pmid or same in revisions:
                self._repeated.append(same.id)
                return Outcome.PRESENT, same
        if revisions and not has_abstract:  # a bare title never replaces an abstract
            return Outcome.PRESENT, revisions[-1]
        outcome = Outcome.REVISED if revisions else Outcome.IMPORTED
        for earlier in revisions:
            earlier.state = Abstract.State.REPLACED
            self._replaced.append(earlier.id)
        abstract = Abstract(
            paper=revisions[0].paper
            if revisions
            else Paper(pmid=pmid, is_sample=self._job.is_sample),
            source=self._job,
            title=record.title,
            body=record.abstract,
            digest=digest,
            journal=record.journal,
            year=record.year,
        )
        self._new.append(abstract)
        self._remember(abstract)
        return outcome if has_abstract else Outcome.NO_ABSTRACT, abstract

    def save(self) -> None:
        new_papers = {id(one.paper): one.paper for one in self._new if one.paper.id is None}
        Paper.objects.bulk_create(new_papers.values())
        Abstract.objects.bulk_create(self._new)
        Abstract.objects.filter(id__in=self._replaced).update(state=Abstract.State.REPLACED)
        # Importing an abstract again is the way to retry one whose extraction failed.
        failed = Abstract.objects.filter(id__in=self._repeated, state=Abstract.State.FAILED)
        failed.update(state=Abstract.State.WAITING, note="")

    def _remember(self, abstract: Abstract) -> None:
        self._by_pmid[abstract.paper.pmid].append(abstract)
        self._by_digest[abstract.digest].append(abstract)


def _pmid(record: Record | BadRecord) -> int | None:
    return int(record.pmid) if record.pmid else None


def _digest(record: Record) -> UUID:
    """Blind to white space, and so to where a title was taken to end."""
    letters = "".join(record.text.split())
    return UUID(bytes=hashlib.blake2b(letters.encode(), digest_size=16).digest())
