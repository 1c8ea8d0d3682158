"""How far each import has come."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract, Paper
from curation.queries.precompiled import Precompiled

# Records can be listed by these as well as by outcome.
WITH_NOTES, RETRACTED = "notes", "retracted"
_SAMPLE_IMPORT = Precompiled(Import.objects.filter(is_sample=True).values_list("id")[:1])


@dataclass(frozen=True)
class Progress:
    job: Import
    waiting: int  # abstracts still to be extracted
    with_notes: int  # abstracts whose extraction failed or skipped something
    retracted: int
    has_failed_fetches: bool

    @property
    def is_finished(self) -> bool:
        return self.job.is_cancelled or (self.job.is_read and not self.to_fetch + self.waiting)

    @property
    def can_retry(self) -> bool:
        is_incomplete = self.job.is_cancelled or self.has_failed_fetches or self.job.unlisted
        return self.is_finished and bool(is_incomplete)

    @property
    def to_fetch(self) -> int:
        return int(self.job.outcomes.get(Outcome.WAITING, 0))

    @property
    def done(self) -> int:
        return self.job.record_count - self.to_fetch - self.waiting

    @property
    def outcomes(self) -> list[tuple[str, str, int]]:
        """The value, label and count of each outcome that occurred."""
        counts = {**self.job.outcomes, WITH_NOTES: self.with_notes, RETRACTED: self.retracted}
        labels = outcome_labels(self.job) | {WITH_NOTES: "Not fully searched", RETRACTED: RETRACTED}
        return [
            (value, label[0].lower() + label[1:], counts[value])
            for value, label in labels.items()
            if counts.get(value)
        ]


def outcome_labels(job: Import) -> dict[str, str]:
    labels = {value: str(label) for value, label in Outcome.choices}
    return labels | {Outcome.WAITING.value: "Cancelled"} if job.is_cancelled else labels


def progress_of(jobs: QuerySet[Import]) -> list[Progress]:
    failed = ImportedRecord.objects.filter(outcome=Outcome.FAILED, is_from_pubmed=True)
    listed = list(jobs.annotate(has_failed=Exists(failed.filter(source=OuterRef("id")))))

    def counted(rows: QuerySet[Abstract] | QuerySet[ImportedRecord]) -> Counter[int]:
        return Counter(dict(rows.values_list("source").annotate(Count("source"))))

    abstracts = Abstract.objects.filter(source__in=listed)
    waiting = counted(abstracts.filter(state=Abstract.State.WAITING))
    with_notes = counted(abstracts.filter(~Q(note="")))
    retracted = counted(ImportedRecord.objects.filter(abstract__in=_retracted_abstracts()))
    return [
        Progress(job, waiting[job.id], with_notes[job.id], retracted[job.id], job.has_failed)
        for job in listed
    ]


def records_of(job: Import, outcome: str = "") -> QuerySet[ImportedRecord]:
    records = job.records.select_related("abstract__paper").order_by("position")
    if outcome == WITH_NOTES:
        return records.filter(abstract__in=job.abstracts.exclude(note=""))
    if outcome == RETRACTED:
        return records.filter(abstract__in=_retracted_abstracts())
    return records.filter(outcome=outcome) if outcome in Outcome.values else records


def has_samples() -> bool:
    return bool(_SAMPLE_IMPORT.all())


def has_real_work() -> bool:
    return Paper.objects.filter(is_sample=False).exists()


def _retracted_abstracts() -> list[int]:
    """They are few. Given a join, PostgreSQL may instead look up every record of a new import."""
    return list(Abstract.objects.filter(paper__is_retracted=True).values_list("id", flat=True))
