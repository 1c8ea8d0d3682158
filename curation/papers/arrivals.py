"""Stores records so that one work is one paper, with its best copy as its text."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, papers_with, pmid_key
from curation.papers.copies import Copy
from curation.papers.retractions import apply_retractions
from curation.papers.works import Work, Works, load_works
from extraction.readers.record import BadRecord, NotAnId, Record

Item = Record | BadRecord | NotAnId
_UNSEARCHED = (Abstract.State.FAILED, Abstract.State.CANCELLED)
_DETAILS = ("journal", "year", "pmid", "doi", "version", "is_from_pubmed", "is_preprint")


def store_records(
    job: Import, items: Sequence[tuple[ImportedRecord, Item]], *, are_fetched: bool = False
) -> None:
    """Gives each row the outcome of its item, without saving the row.

    Call inside `outcomes.recording`.
    """
    records = [(row, item, _copy(item, job)) for row, item in items if isinstance(item, Record)]
    keys = {key for _, one, copy in records for key in chain(copy.sought_keys, _pmid_keys(one))}
    works = Works(keys, is_sample=job.is_sample)
    for row, item in items:
        if isinstance(item, NotAnId):
            row.outcome, row.given = Outcome.NOT_AN_ID, item.text
            continue
        row.pmid = int(item.pmid) if item.pmid else None
        if isinstance(item, BadRecord):
            row.outcome, row.reason = Outcome.FAILED, item.reason
    for row, record, copy in records:
        _Arrival(works, job, row, record, copy, are_fetched).store()
    works.save()
    retracted = [
        row.abstract.paper_id for row, one, _ in records if one.is_retracted and row.abstract
    ]
    telling = [one for _, one, _ in records if one.is_retracted or one.retracts or not one.is_stub]
    apply_retractions(telling, retracted, is_refresh=are_fetched and job.refreshes)


def need_no_fetching(pmids: list[int]) -> set[int]:
    """Those of which a sound copy is stored."""
    return {pmid for work in load_works(papers_with(pmids)) for pmid in _pmids_in_hand(work)}


def _pmids_in_hand(work: Work) -> set[int]:
    is_sound = work.standing and not work.standing.is_doubtful
    return {copy.abstract.pmid for copy in work.copies if copy.abstract.pmid and is_sound}


@dataclass
class _Arrival:
    """One record, and what becomes of it."""

    works: Works
    job: Import
    row: ImportedRecord
    record: Record
    copy: Copy
    is_fetched: bool

    def store(self) -> None:
        row, record, copy = self.row, self.record, self.copy
        known = self.works.with_key(pmid_key(record.pmid)) if record.pmid else None
        is_in_hand = known is not None and row.pmid in _pmids_in_hand(known)
        if record.is_stub and (self.job.refreshes or not is_in_hand):
            row.outcome, row.given, row.is_from_pubmed = Outcome.WAITING, record.title[:300], True
        elif record.is_notice:
            self._note_notice(known)
        elif not record.text.strip() and not (known and known.standing and known.standing.body):
            row.outcome = Outcome.NO_ABSTRACT
        else:
            self._add_to(self.works.work_of(copy, _pmid_keys(record)))

    def _note_notice(self, known: Work | None) -> None:
        """It repeats a paper's title, which is no new evidence, so it is not stored."""
        self.row.outcome, self.row.given = Outcome.NOTICE, self.record.title[:300]
        if self.record.notice_of:
            self.row.reason = f"About PMID {', '.join(self.record.notice_of[:5])}."
        if known and (stored := known.standing) and not stored.abstract.is_notice:
            self.works.change(stored, is_notice=True, state=Abstract.State.WAITING)
            self.row.abstract = stored.abstract

    def _add_to(self, work: Work) -> None:
        row, copy, standing = self.row, self.copy, work.standing
        if standing and not self._replaces(standing, work):
            is_bare = self.is_fetched and not standing.body
            row.outcome = Outcome.NO_ABSTRACT if is_bare else Outcome.PRESENT
            if copy.body and not copy.says_the_same_as(standing):
                row.reason = "A better or later copy is stored."
            row.abstract = standing.abstract
            self._repeat(standing)
            return
        row.outcome = Outcome.REVISED if standing and standing.body else Outcome.IMPORTED
        row.outcome = row.outcome if self.record.abstract.strip() else Outcome.NO_ABSTRACT
        row.abstract = copy.abstract
        work.copies.append(copy)
        self.works.let_stand(work, copy)

    def _replaces(self, standing: Copy, work: Work) -> bool:
        copy = self.copy
        if _letters(copy) == _letters(standing) or standing.is_better_than(copy):
            return False
        if copy.is_better_than(standing) or self.record.annotations:  # which fit only this text
            return True
        # An old file does not bring back an old revision.
        rivals = [standing] if self.is_fetched else work.copies
        return not any(map(copy.says_the_same_as, rivals))

    def _repeat(self, standing: Copy) -> None:
        """Importing an abstract again retries it, and is the way to give it annotations."""
        stored, new = standing.abstract, self.copy.abstract
        annotations = stored.annotations
        if _letters(self.copy) == _letters(standing):
            if new.annotations:
                annotations = _annotations_for(stored, self.record)
            if self.copy.is_better_than(standing):
                details = {name: getattr(new, name) or getattr(stored, name) for name in _DETAILS}
                self.works.change(standing, **details | {"is_preprint": new.is_preprint})
        self.works.change(standing, pmid=stored.pmid or new.pmid, doi=stored.doi or new.doi)
        if annotations != stored.annotations or stored.state in _UNSEARCHED:
            again = {"state": Abstract.State.WAITING, "note": "", "source_id": self.job.id}
            self.works.change(standing, annotations=annotations, **again)


def _copy(record: Record, job: Import) -> Copy:
    details = {name: getattr(record, name) for name in _DETAILS}
    return Copy(
        Abstract(
            source=job,
            title=record.title,
            body=record.abstract,
            annotations=list(map(list, record.annotations)),
            **details | {"pmid": int(record.pmid) if record.pmid else None},
        )
    )


def _pmid_keys(record: Record) -> list[str]:
    return [pmid_key(pmid) for pmid in (record.pmid, *record.same_work) if pmid]


def _letters(copy: Copy) -> str:
    """Blind to white space, and so to where a title was taken to end."""
    return "".join(copy.abstract.record.text.split())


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
