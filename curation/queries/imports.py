"""How far each import has come."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from curation.models.imports import Import, ImportedRecord, Outcome
from curation.models.papers import Abstract

WITH_NOTES = "notes"


@dataclass(frozen=True)
class Progress:
    job: Import
    waiting: int
    with_notes: int  # abstracts whose extraction failed or skipped something

    @property
    def is_finished(self) -> bool:
        return self.job.is_read and not self.waiting

    @property
    def done(self) -> int:
        return self.job.record_count - self.waiting

    @property
    def outcomes(self) -> list[tuple[str, str, int]]:
        """The value, label and count of each outcome that occurred."""
        counts = {**self.job.outcomes, WITH_NOTES: self.with_notes}
        choices = [*Outcome.choices, (WITH_NOTES, "Not fully searched")]
        return [
            (value, str(label).lower(), counts[value])
            for value, label in choices
            if counts.get(value)
        ]


def progress_of(jobs: QuerySet[Import]) -> list[Progress]:
    listed = list(jobs)

    def counted(condition: Q) -> dict[int, int]:
        abstracts = Abstract.objects.filter(condition, source__in=listed)
        return dict(abstracts.values_list("source").annotate(Count("source")))

    waiting, with_notes = counted(Q(state=Abstract.State.WAITING)), counted(~Q(note=""))
    return [Progress(job, waiting.get(job.id, 0), with_notes.get(job.id, 0)) for job in listed]


def records_of(job: Import, outcome: str = "") -> QuerySet[ImportedRecord]:
    records = job.records.select_related("abstract").order_by("position")
    if outcome == WITH_NOTES:
        return records.filter(abstract__in=job.abstracts.exclude(note=""))
    return records.filter(outcome=outcome) if outcome in Outcome.values else records


def has_samples() -> bool:
    return Import.objects.filter(is_sample=True).exists()


def has_real_work() -> bool:
    return Abstract.objects.filter(source__in=Import.objects.filter(is_sample=False)).exists()
