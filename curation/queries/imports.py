"""How far each import has come."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, Paper

# Records can be listed by these as well as by outcome.
UNSEARCHED, WITH_NOTES, RETRACTED, CHANGED = "unsearched", "notes", "retracted", "changed"
_UNSEARCHED_STATES = (Abstract.State.WAITING, Abstract.State.CANCELLED)
_IS_UNSEARCHED = Q(abstract__state__in=_UNSEARCHED_STATES)


class State(StrEnum):
    RUNNING = "running"
    CANCELLED = "cancelled"
    STOPPED = "stopped"  # at a fault in the file or the search
    FAILED = "failed"  # no record gave a paper
    INCOMPLETE = "incomplete"  # some failed
    DOUBTFUL = "doubtful"  # nobody has confirmed the encoding
    DONE = "done"


@dataclass(frozen=True)
class Progress:
    job: Import
    unsearched: Counter[str]  # records whose abstract is still to be extracted, by outcome
    with_notes: int  # abstracts whose extraction failed or skipped something
    failed_abstracts: int
    retracted: int
    has_failed_fetches: bool
    full_texts: Counter[str]
    full_texts_to_fetch: int  # of records whose abstract is done

    @property
    def state(self) -> State:
        job = self.job
        if job.is_cancelled:
            return State.CANCELLED
        if not job.is_read or self.done < job.record_count:
            return State.RUNNING
        if job.error:
            return State.STOPPED
        if 0 < job.record_count <= self._without_result:
            return State.FAILED
        if (
            Outcome.FAILED in job.outcomes
            or self.failed_abstracts
            or self.full_texts[FullText.FAILED]
        ):
            return State.INCOMPLETE
        return State.DOUBTFUL if job.doubtful_words and not job.encoding else State.DONE

    @property
    def error(self) -> str:
        """What is wrong with the import as a whole."""
        job = self.job
        if job.error or self.state != State.FAILED or Outcome.NOT_FOUND in job.outcomes:
            return job.error
        if self.failed_abstracts:
            return "No record could be searched."
        return f"No record could be {'fetched' if self.has_failed_fetches else 'read'}."

    @property
    def is_finished(self) -> bool:
        return self.state != State.RUNNING

    @property
    def can_retry(self) -> bool:
        is_incomplete = self.job.is_cancelled or self.has_failed_fetches or self.job.unlisted
        return self.is_finished and bool(is_incomplete or self.full_texts[FullText.FAILED])

    @property
    def can_review(self) -> bool:
        return (
            self.is_finished and self.done > self._without_result and not self.job.is_being_removed
        )

    @property
    def _without_result(self) -> int:
        lacking = (Outcome.FAILED, Outcome.NOT_AN_ID, Outcome.NOT_FOUND)
        return sum(int(self.job.outcomes.get(one, 0)) for one in lacking) + self.failed_abstracts

    @property
    def to_fetch(self) -> int:
        return int(self.job.outcomes.get(Outcome.WAITING, 0)) + self.full_texts_to_fetch

    @property
    def done(self) -> int:
        return self.job.record_count - self.to_fetch - self.unsearched.total()

    @property
    def outcomes(self) -> list[tuple[str, str, int]]:
        """The value, label and count of each outcome that occurred."""
        counts = Counter(
            {
                **self.job.outcomes,
                **self.full_texts,
                WITH_NOTES: self.with_notes,
                RETRACTED: self.retracted,
            }
        )
        if self.job.is_cancelled:
            counts = counts - self.unsearched + Counter({UNSEARCHED: self.unsearched.total()})
        labels = outcome_labels(self.job) | {WITH_NOTES: "Not fully searched", RETRACTED: RETRACTED}
        return [
            (value, label[0].lower() + label[1:], counts[value])
            for value, label in labels.items()
            if counts[value]
        ]


def outcome_labels(job: Import) -> dict[str, str]:
    labels = {value: str(label) for value, label in (*Outcome.choices, *FullText.choices)}
    if job.is_check:
        labels[Outcome.PRESENT] = "With the same text"
    if job.is_cancelled:
        labels |= {UNSEARCHED: "Not searched", Outcome.WAITING: "Cancelled"}
    return labels


def shown_outcome(job: Import, outcome: str, abstract_state: str | None) -> str:
    """A record that was stored but never searched is not claimed as imported."""
    return UNSEARCHED if job.is_cancelled and abstract_state in _UNSEARCHED_STATES else outcome


def progress_of(jobs: QuerySet[Import]) -> list[Progress]:
    failed = ImportedRecord.objects.filter(outcome=Outcome.FAILED, is_from_pubmed=True)
    listed = list(jobs.annotate(has_failed=Exists(failed.filter(source=OuterRef("id")))))
    noted = Abstract.objects.filter(~Q(note=""), source__in=listed).values_list("source", "state")
    notes = defaultdict[int, Counter[str]](Counter)
    for source, state, count in noted.annotate(Count("source")):
        notes[source][state] = count
    found = ImportedRecord.objects.filter(_is_retracted()).values_list("source")
    retracted = Counter(dict(found.annotate(Count("source"))))
    unsearched = _unsearched(listed)
    full_texts, to_fetch = _full_texts(listed)
    return [
        Progress(
            job,
            unsearched[job.id],
            notes[job.id].total(),
            notes[job.id][Abstract.State.FAILED],
            retracted[job.id],
            job.has_failed,
            full_texts[job.id],
            to_fetch[job.id],
        )
        for job in listed
    ]


def _full_texts(jobs: Sequence[Import]) -> tuple[dict[int, Counter[str]], Counter[int]]:
    """The count of each outcome, and of the records that wait for nothing but their full text."""
    counts, to_fetch = defaultdict[int, Counter[str]](Counter), Counter[int]()
    rows = ImportedRecord.objects.filter(source__in=jobs).exclude(full_text="")
    for source, outcome, count in rows.values_list("source", "full_text").annotate(Count("source")):
        counts[source][outcome] = count
    if fetching := [source for source in counts if counts[source][FullText.WAITING]]:
        waiting = rows.filter(
            source__in=fetching, full_text=FullText.WAITING, abstract__isnull=False
        )
        searched = waiting.exclude(_IS_UNSEARCHED).values_list("source")
        to_fetch.update(dict(searched.annotate(Count("source"))))
    return counts, to_fetch


def _unsearched(jobs: Sequence[Import]) -> dict[int, Counter[str]]:
    """Counted by record, since an import also waits for abstracts that another brought first."""
    counts = defaultdict[int, Counter[str]](Counter)
    cancelled = [job for job in jobs if job.is_cancelled]
    running = [job for job in jobs if not job.is_cancelled]
    for rows in (
        ImportedRecord.objects.filter(source__in=running, abstract__state=Abstract.State.WAITING),
        ImportedRecord.objects.filter(_IS_UNSEARCHED, source__in=cancelled),
    ):
        for source, outcome, count in rows.values_list("source", "outcome").annotate(
            Count("source")
        ):
            counts[source][outcome] = count
    return counts


def records_of(job: Import, outcome: str = "") -> QuerySet[ImportedRecord]:
    records = job.records.select_related("abstract__paper").order_by("position")
    records = records.defer("abstract__full_text", "abstract__sections", "abstract__annotations")
    if outcome in FullText.values:
        return records.filter(full_text=outcome)
    if outcome == UNSEARCHED:
        return records.filter(_IS_UNSEARCHED)
    if outcome == WITH_NOTES:
        return records.filter(abstract__in=job.abstracts.exclude(note=""))
    if outcome == RETRACTED:
        return records.filter(_is_retracted())
    if outcome == CHANGED:
        is_same = Q(outcome__in=(Outcome.PRESENT, Outcome.NO_ABSTRACT, Outcome.WAITING), reason="")
        return records.exclude(is_same)
    if outcome not in Outcome.values:
        return records
    records = records.filter(outcome=outcome)
    return records.exclude(_IS_UNSEARCHED) if job.is_cancelled else records


def latest_check() -> Import | None:
    return Import.objects.filter(kind=Import.Kind.CHECK).order_by("-created").first()


def has_samples() -> bool:
    return Import.objects.filter(is_sample=True).exists()


def has_real_work() -> bool:
    return Paper.objects.filter(is_sample=False).exists()


def _is_retracted() -> Q:
    """A check shows only the retractions that it found itself."""
    # They are few. Given a join, PostgreSQL may instead look up every record of a new import.
    ids = list(Abstract.objects.filter(paper__is_retracted=True).values_list("id", flat=True))
    return Q(abstract__in=ids) & ~Q(source__kind=Import.Kind.CHECK, reason="")
