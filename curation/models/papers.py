"""Papers and the revisions of their text."""

from django.db import models
from django.db.models import Q, Value

from extraction.readers.record import Annotation, Record


class Paper(models.Model):
    """What support is counted in. One without a PMID is known by its text."""

    pmid = models.PositiveIntegerField(null=True, unique=True)
    is_sample = models.BooleanField(default=False)
    is_retracted = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="retracted_papers", fields=["id"], condition=Q(is_retracted=True))
        ]


class Retraction(models.Model):
    """A PMID that a notice has retracted. The paper itself may only arrive later."""

    pmid = models.PositiveIntegerField(primary_key=True)


EXTRACTED = Q(state__in=["done", "failed"])


class Abstract(models.Model):
    """One revision of a paper's text. The text never changes, so offsets into it always hold."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        REPLACED = "replaced"
        CANCELLED = "cancelled"  # with its import, before it was extracted

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="abstracts")
    source = models.ForeignKey("Import", models.CASCADE, related_name="abstracts")
    title = models.TextField()
    body = models.TextField()
    digest = models.UUIDField(db_index=True)
    journal = models.TextField(default="")
    year = models.PositiveSmallIntegerField(null=True)
    # The file's own, as [start, end, NCBI gene], where they are to replace the tagger's.
    annotations = models.JSONField(default=list, db_default=Value([], models.JSONField()))
    state = models.TextField(choices=State, default=State.WAITING)
    note = models.TextField(default="")  # why extraction failed, or what it skipped
    round = models.PositiveIntegerField(default=0)  # in which it was last extracted
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)  # begun and not finished

    class Meta:
        indexes = [
            models.Index(
                name="abstracts_to_extract", fields=["-source", "id"], condition=Q(state="waiting")
            ),
            models.Index(name="abstracts_to_extract_again", fields=["round"], condition=EXTRACTED),
            models.Index(name="abstracts_with_notes", fields=["source"], condition=~Q(note="")),
        ]

    @property
    def record(self) -> Record:
        marked = tuple(Annotation(*annotation) for annotation in self.annotations)
        return Record(self.title, self.body, annotations=marked)
