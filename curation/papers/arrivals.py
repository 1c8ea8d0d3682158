"""Stores records so that one work is one paper, with its best copy as its text."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, papers_with, pmid_key
from curation.papers.bodies import merit_of_body, share_words
from curation.papers.copies import Copy, pmcid_key
from curation.papers.retractions import apply_retractions
from curation.papers.works import DETAILS, Work, Works, load_works
from extraction.readers.record import BadRecord, NotAnId, Record

Item = Record | BadRecord | NotAnId
_UNSEARCHED = (Abstract.State.FAILED, Abstract.State.CANCELLED)
_FILLED_IN = ("journal", "year", "pmcid", "mesh", "is_review")
_READ_BY_PIPELINE = {"mesh", "is_review"}


def store_records(
    job: Import, items: Sequence[tuple[ImportedRecord, Item]], *, are_fetched: bool = False
) -> None:
    """Gives each row the outcome of its item, without saving the row.

    Call inside `outcomes.recording`.
    """
    records = [(row, item, _copy(item, job)) for row, item in items if isinstance(item, Record)]
    keys = {key for _, one, copy in records for key in chain(copy.sought_keys, _pmid_keys(one))}
    misread = Abstract.objects.in_bulk(
        [job.misread[str(row.position)] for row, *_ in records if str(row.position) in job.misread]
    )
    keys |= {key for one in misread.values() for key in Copy(one).keys}
    works = Works(keys, is_sample=job.is_sample, also=job.attached_to)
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


def pmcids_in_hand(pmcids: list[str]) -> dict[str, Abstract]:
    """The standing revisions of those whose XML is stored."""
    works = Works(keys := list(map(pmcid_key, pmcids)), is_sample=False)
    found = (work.standing if work else None for work in map(works.with_key, keys))
    return {
        pmcid: copy.abstract
        for pmcid, copy in zip(pmcids, found, strict=True)
        if copy and copy.abstract.full_text_format == "xml"
    }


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
        if self.job.attached_to and (fault := self._fault_as_attachment()):
            row.outcome, row.reason, row.given = Outcome.FAILED, fault, record.title[:300]
        elif record.is_stub and (self.job.refreshes or not is_in_hand):
            row.outcome, row.given, row.is_from_pubmed = Outcome.WAITING, record.title[:300], True
            if not record.pmid:
                row.full_text, row.pmcid = FullText.WAITING, record.pmcid
        elif record.is_notice:
            self._note_notice(known)
        elif not record.text.strip() and not (known and known.standing and known.standing.body):
            row.outcome = Outcome.NO_ABSTRACT
        else:
            self._add_to(self.works.work_of(copy, _pmid_keys(record), self._misread_work()))

    def _misread_work(self) -> Work | None:
        """That of this record's reading in the wrong encoding, if someone has worked on it."""
        work = self.works.with_revision(self.job.misread.get(str(self.row.position)))
        return work if work and share_words(work.copies[-1].text, self.copy.text) else None

    def _fault_as_attachment(self) -> str:
        """The curator's word is taken unless the file shows that it is of another paper."""
        record, work = self.record, self.works.named
        if not work or not work.standing:
            return "The paper has been removed."
        if not record.body or record.is_notice:
            return "The file holds no article's full text."
        own, same = work.standing.abstract, self.works.same_as(self.copy, _pmid_keys(record))
        has_other_pmid = record.pmid and pmid_key(record.pmid) not in work.keys
        is_other = has_other_pmid or any(one.has_pmid for one in same if one is not work)
        is_alike = share_words(work.standing.text, record.text)
        is_known_as_other = (
            any(one is not work for one in same) or record.pmid or (own.doi and record.doi)
        )
        has_other_doi = own.doi and record.doi and work not in same
        if (
            (work.has_pmid and is_other)
            or (has_other_doi and same)
            or (work not in same and is_known_as_other and not is_alike)
        ):
            return "This is another paper, so it was not attached. Import it on the Import page."
        if not is_alike:
            self.row.reason = "It shares few words with the abstract. Check that it is this paper."
        elif has_other_doi:
            self.row.reason = "It has another DOI. Check that it is this paper."
        if self.row.reason:
            self.copy.abstract.doi = ""
        return ""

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
        brings_body = self._brings_body(standing)
        if standing and not self._replaces(standing, work):
            is_bare = self.is_fetched and not standing.body
            row.outcome = Outcome.NO_ABSTRACT if is_bare else Outcome.PRESENT
            if copy.body and not self.record.body and not copy.says_the_same_as(standing):
                row.reason = "A better or later copy is stored."
            if brings_body:
                self.works.give_body(work, standing, copy.abstract)
            self._repeat(work.standing or standing, is_lengthened=brings_body)
        else:
            row.outcome = Outcome.REVISED if standing and standing.body else Outcome.IMPORTED
            has_text = self.record.abstract.strip() or self.record.body
            row.outcome = row.outcome if has_text else Outcome.NO_ABSTRACT
            work.copies.append(copy)
            self.works.let_stand(work, copy)
            if standing:
                self._fill_in(copy, standing.abstract)
                if standing.abstract.full_text_format and not brings_body:
                    self.works.give_body(work, copy, standing.abstract)
        row.abstract = (work.standing or copy).abstract
        if self.record.body:
            row.full_text = FullText.ADDED if brings_body else FullText.PRESENT
        if self.job.wants_full_text and self.record.body_format != "xml":
            self._want_full_text(row.abstract)

    def _brings_body(self, standing: Copy | None) -> bool:
        """One of the same format replaces the stored one only at a curator's request."""
        new = self.copy.abstract
        if not standing or not new.full_text:
            return bool(new.full_text)
        lead = merit_of_body(new) - merit_of_body(standing.abstract)
        follows_supplement = new.body and not standing.body  # that has the title, but no abstract
        is_asked_for = self.job.attached_to or self.job.refreshes or follows_supplement
        return lead > 0 or bool(
            lead == 0 and is_asked_for and new.full_text != standing.abstract.full_text
        )

    def _want_full_text(self, stored: Abstract) -> None:
        row = self.row
        row.pmid, row.pmcid = row.pmid or stored.pmid, self.record.pmcid or stored.pmcid
        is_just_told = self.is_fetched and self.record.is_from_pubmed
        if stored.full_text_format == "xml" and not self.job.refreshes:
            row.full_text = FullText.PRESENT
        elif row.pmcid or (row.pmid and not is_just_told):
            row.full_text = FullText.WAITING
        elif is_just_told:
            row.full_text = FullText.NOT_IN_PMC

    def _replaces(self, standing: Copy, work: Work) -> bool:
        copy = self.copy
        if _letters(copy.text) == _letters(standing.text):
            return False
        if standing.abstract.id and standing.abstract.id == self.job.misread.get(
            str(self.row.position)
        ):
            return True
        if standing.is_better_than(copy):
            return False
        if self.record.body:
            return self._article_replaces(standing)
        if copy.is_better_than(standing) or self._annotates(standing):  # they fit only this text
            return True
        # An old file does not bring back an old revision.
        rivals = [standing] if self.is_fetched else work.copies
        return not any(map(copy.says_the_same_as, rivals))

    def _article_replaces(self, standing: Copy) -> bool:
        """With its own abstract, which in a PDF is only a guess."""
        stored = standing.abstract
        if self.record.body_format == "pdf":
            return not standing.body and bool(self.copy.body) and not stored.is_from_pubmed
        return self.copy.is_better_than(standing) or stored.full_text_format.endswith("pdf")

    def _annotates(self, standing: Copy) -> bool:
        """Annotations of an abstract alone would leave a stored body without names."""
        has_body = bool(standing.abstract.full_text_format)
        return bool(self.record.annotations) and has_body == bool(self.record.body)

    def _repeat(self, standing: Copy, *, is_lengthened: bool) -> None:
        """Importing an abstract again retries it, and is the way to give it annotations."""
        stored, new = standing.abstract, self.copy.abstract
        annotations = stored.annotations
        if self._annotates(standing) and _letters(self.record.text) == _letters(stored.record.text):
            annotations = _annotations_for(stored, self.record)
        is_enriched = self._fill_in(standing, new)
        if _letters(self.copy.text) == _letters(standing.text) and self.copy.is_better_than(
            standing
        ):
            details = {name: getattr(new, name) or getattr(stored, name) for name in DETAILS}
            self.works.change(standing, **details | {"is_preprint": new.is_preprint})
        self.works.change(standing, pmid=stored.pmid or new.pmid, doi=stored.doi or new.doi)
        is_changed = is_lengthened or is_enriched or annotations != stored.annotations
        if is_changed or stored.state in _UNSEARCHED:
            self.works.change(standing, annotations=annotations, source_id=self.job.id)
            self.works.extract_again(standing)

    def _fill_in(self, copy: Copy, other: Abstract) -> bool:
        """From another copy of the same version. Returns whether extraction would now differ."""
        own = copy.abstract
        if own.is_preprint != other.is_preprint or len({own.pmid, other.pmid} - {None}) > 1:
            return False
        given = {name: getattr(other, name) for name in _FILLED_IN if not getattr(own, name)}
        if own.is_from_pubmed and not other.is_from_pubmed:
            given.pop("is_review", None)  # PubMed would have said so
        self.works.change(copy, **given)
        return any(given.get(name) for name in _READ_BY_PIPELINE)


def _copy(record: Record, job: Import) -> Copy:
    details = {name: getattr(record, name) for name in DETAILS}
    return Copy(
        Abstract(
            source=job,
            title=record.title,
            body=record.abstract,
            full_text=record.body,
            sections=list(map(list, record.sections)),
            full_text_format=record.body_format
            and "preprint " * record.is_preprint + record.body_format,
            licence=record.licence,
            annotations=list(map(list, record.annotations)),
            **details
            | {"pmid": int(record.pmid) if record.pmid else None, "mesh": list(record.mesh)},
        )
    )


def _pmid_keys(record: Record) -> list[str]:
    return [pmid_key(pmid) for pmid in (record.pmid, *record.same_work) if pmid]


def _letters(text: str) -> str:
    """Blind to white space, and so to where a title was taken to end."""
    return "".join(text.split())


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
