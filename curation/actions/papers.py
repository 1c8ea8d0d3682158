"""Stores records so that no paper is ever counted twice."""

import hashlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from curation.actions.retractions import apply_retractions
from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, Paper
from extraction.readers.record import BadRecord, NotAnId, Record

Item = Record | BadRecord | NotAnId
_UNSEARCHED = (Abstract.State.FAILED, Abstract.State.CANCELLED)


def store_records(
    job: Import, items: Sequence[tuple[ImportedRecord, Item]], *, are_fetched: bool = False
) -> None:
    """Gives each row the outcome of its item, without saving the row.

    Call inside `outcomes.recording`.
    """
    records = [item for _, item in items if isinstance(item, Record)]
    library = _Library(job, records, are_fetched)
    retracted = []
    for row, item in items:
        if isinstance(item, NotAnId):
            row.outcome, row.given = Outcome.NOT_AN_ID, item.text
            continue
        row.pmid = _pmid(item)
        if isinstance(item, BadRecord):
            row.outcome, row.reason = Outcome.FAILED, item.reason
            continue
        row.outcome, row.abstract = library.add(item)
        if row.outcome == Outcome.WAITING:
            row.given, row.is_from_pubmed = item.title[:300], True
        if item.is_retracted and row.abstract:
            retracted.append(row.abstract.paper)
    library.save()
    is_refresh = are_fetched and job.refreshes
    telling = [record for record in records if record.is_retracted or not record.is_stub]
    apply_retractions(telling, [paper.id for paper in retracted], is_refresh=is_refresh)


class _Library:
    """The stored abstracts that a batch could repeat or revise, and those that it adds."""

    def __init__(self, job: Import, records: list[Record], are_fetched: bool) -> None:
        self._job, self._are_fetched = job, are_fetched
        self._by_pmid: dict[int | None, list[Abstract]] = defaultdict(list)
        self._by_digest: dict[UUID, list[Abstract]] = defaultdict(list)
        self._new: list[Abstract] = []
        self._annotated: list[Abstract] = []
        self._to_search_again: list[int] = []
        self._replaced: list[int] = []
        papers = Paper.objects.filter(pmid__in=[_pmid(record) for record in records])
        known = Abstract.objects.filter(
            Q(paper__in=list(papers.values_list("id", flat=True)))
            | Q(digest__in=[_digest(record) for record in records if not record.is_stub]),
            paper__is_sample=job.is_sample,
        )
        for abstract in known.select_related("paper").order_by("id"):
            self._remember(abstract)

    def add(self, record: Record) -> tuple[Outcome, Abstract | None]:
        revisions = self._by_pmid[_pmid(record)] if record.pmid else []
        has_abstract = bool(record.abstract.strip())
        is_stored = bool(revisions and revisions[-1].body.strip())
        if record.is_stub and (self._job.refreshes or not is_stored):
            return Outcome.WAITING, None
        if is_stored and not has_abstract:  # a bare title never replaces an abstract
            return Outcome.PRESENT, self._repeat(revisions[-1], Record())
        if not has_abstract and not record.title.strip():
            return Outcome.NO_ABSTRACT, None
        if same := self._same_text(record, revisions):
            is_bare = self._are_fetched and not has_abstract
            return Outcome.NO_ABSTRACT if is_bare else Outcome.PRESENT, self._repeat(same, record)
        outcome = Outcome.REVISED if is_stored else Outcome.IMPORTED
        return outcome if has_abstract else Outcome.NO_ABSTRACT, self._create(record, revisions)

    def save(self) -> None:
        new_papers = {id(one.paper): one.paper for one in self._new if one.paper.id is None}
        Paper.objects.bulk_create(new_papers.values())
        Abstract.objects.bulk_create(self._new)
        Abstract.objects.bulk_update(self._annotated, ["annotations"])
        again = Abstract.objects.filter(id__in=self._to_search_again)
        again.update(state=Abstract.State.WAITING, note="", source=self._job)
        Abstract.objects.filter(id__in=self._replaced).update(state=Abstract.State.REPLACED)

    def _same_text(self, record: Record, revisions: list[Abstract]) -> Abstract | None:
        # An old file does not bring back an old revision, unless its annotations are wanted.
        must_be_current = self._are_fetched or record.annotations
        for same in self._by_digest[_digest(record)]:
            if record.pmid and not same.paper.pmid and not revisions:  # pasted first, uploaded now
                same.paper.pmid = _pmid(record)
                Paper.objects.filter(id=same.paper.id).update(pmid=same.paper.pmid)
                revisions.append(same)
            is_outdated = must_be_current and same.state == Abstract.State.REPLACED
            if not record.pmid or (same in revisions and not is_outdated):
                return same
        return None

    def _repeat(self, same: Abstract, record: Record) -> Abstract:
        """Importing an abstract again retries it, and is the way to give it annotations."""
        annotations = _annotations_for(same, record) if record.annotations else same.annotations
        is_changed = annotations != same.annotations and same.state != Abstract.State.REPLACED
        if is_changed:
            same.annotations = annotations
            self._annotated += [same] if same.id else []
        if is_changed or same.state in _UNSEARCHED:
            self._to_search_again.append(same.id)
        return same

    def _create(self, record: Record, revisions: list[Abstract]) -> Abstract:
        for earlier in revisions:
            earlier.state = Abstract.State.REPLACED
            self._replaced.append(earlier.id)
        abstract = Abstract(
            paper=revisions[0].paper
            if revisions
            else Paper(pmid=_pmid(record), is_sample=self._job.is_sample),
            source=self._job,
            title=record.title,
            body=record.abstract,
            digest=_digest(record),
            journal=record.journal,
            year=record.year,
            annotations=list(map(list, record.annotations)),
        )
        self._new.append(abstract)
        self._remember(abstract)
        return abstract

    def _remember(self, abstract: Abstract) -> None:
        self._by_pmid[abstract.paper.pmid].append(abstract)
        self._by_digest[abstract.digest].append(abstract)


def _annotations_for(stored: Abstract, record: Record) -> list[list[int | str]]:
    """The record's, moved onto a text that may differ from its own in white space."""
    source, target = (
        [offset for offset, letter in enumerate(text) if not letter.isspace()]
        for text in (record.text, stored.record.text)
    )
    return [
        [target[bisect_left(source, start)], target[bisect_left(source, end) - 1] + 1, gene]
        for start, end, gene in record.annotations
    ]


def _pmid(record: Record | BadRecord) -> int | None:
    return int(record.pmid) if record.pmid else None


def _digest(record: Record) -> UUID:
    """Blind to white space, and so to where a title was taken to end."""
    letters = "".join(record.text.split())
    return UUID(bytes=hashlib.blake2b(letters.encode(), digest_size=16).digest())
