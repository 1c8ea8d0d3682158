"""Papers and the revisions of their text."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q, Value

from extraction.readers.record import Annotation, Record
from extraction.readers.sections import Section


class Paper(models.Model):
    """One work, in however many copies and versions it arrived. Support is counted in these."""

    class Progress(models.TextChoices):
        TO_DO = "todo", "To do"
        STARTED = "started", "In progress"
        SECOND = "second", "Second look"  # one curator is done, and has left pairs to another
        DONE = "done"
        IRRELEVANT = "irrelevant", "Not relevant"

    pmid = models.PositiveIntegerField(null=True, unique=True)  # of the version that stands
    is_sample = models.BooleanField(default=False)
    is_retracted = models.BooleanField(default=False)
    is_stale = models.BooleanField(default=False, db_default=False)  # a migration asks for its keys
    rank = models.PositiveIntegerField(default=0, db_default=0)  # by how much it promises
    progress = models.TextField(choices=Progress, default=Progress.TO_DO, db_default="todo")
    # Who last changed its progress, and when.
    curator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, db_index=False
    )
    changed = models.DateTimeField(null=True)
    # Who finished it with pairs that were left to a colleague.
    first_curator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, db_index=False
    )
    # Derived from the corrections that mark a name which the tagger missed.
    marked_names = models.JSONField(default=list, db_default=Value([], models.JSONField()))

    class Meta:
        indexes = [
            models.Index(name="retracted_papers", fields=["id"], condition=Q(is_retracted=True)),
            models.Index(
                name="papers_in_order", fields=["progress", "-rank", "id"], include=["is_sample"]
            ),
            models.Index(
                name="papers_of_curator",
                fields=["curator", "-changed"],
                condition=Q(curator__isnull=False),
            ),
            models.Index(name="stale_papers", fields=["id"], condition=Q(is_stale=True)),
        ]


class PaperKey(models.Model):
    """Something by which a paper is found: any of its PMIDs or DOIs, or a digest of its text."""

    pk = models.CompositePrimaryKey("key", "paper")
    key = models.TextField(db_collation="C")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="keys", db_constraint=False)


def pmid_key(pmid: int | str) -> str:
    return f"pmid:{int(pmid)}"


def papers_with(pmids: Iterable[int | str]) -> models.QuerySet[Paper]:
    """Also by the PMID of a preprint, or of any other version."""
    keys = PaperKey.objects.filter(key__in=list(map(pmid_key, pmids)))
    return Paper.objects.filter(id__in=keys.values("paper"))


class Retraction(models.Model):
    """A PMID that a notice has retracted. The paper itself may only arrive later."""

    pmid = models.PositiveIntegerField(primary_key=True)


EXTRACTED = Q(state__in=["done", "failed"])


class Abstract(models.Model):
    """One revision of a paper's text. The text never changes, so offsets into it always hold.

    Of a paper's revisions, all but one are replaced.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        REPLACED = "replaced"
        CANCELLED = "cancelled"  # with its import, before it was extracted

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="abstracts")
    source = models.ForeignKey("Import", models.SET_NULL, null=True, related_name="abstracts")
    title = models.TextField()
    body = models.TextField()  # of the abstract
    # The article's own body. It may be added once, since it only lengthens the text.
    full_text = models.TextField(default="", db_default="")
    sections = models.JSONField(default=list, db_default=Value([], models.JSONField()))
    full_text_format = models.TextField(default="", db_default="")  # "xml", "preprint pdf", …
    licence = models.TextField(default="", db_default="")
    # As in the record from which it came.
    pmid = models.PositiveIntegerField(null=True)
    doi = models.TextField(default="", db_default="")
    version = models.PositiveSmallIntegerField(default=0, db_default=0)
    is_from_pubmed = models.BooleanField(default=False, db_default=False)
    is_preprint = models.BooleanField(default=False, db_default=False)
    is_notice = models.BooleanField(default=False, db_default=False)  # found out once it was stored
    is_review = models.BooleanField(default=False, db_default=False)
    pmcid = models.TextField(default="", db_default="")
    mesh = models.JSONField(default=list, db_default=Value([], models.JSONField()))
    journal = models.TextField(default="")
    year = models.PositiveSmallIntegerField(null=True)
    # The file's own, as [start, end, NCBI gene], where they are to replace the tagger's.
    annotations = models.JSONField(default=list, db_default=Value([], models.JSONField()))
    state = models.TextField(choices=State, default=State.WAITING)
    note = models.TextField(default="")  # why extraction failed, or what it skipped
    tier_choice = models.PositiveIntegerField(default=0)  # under which it was last extracted
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)  # begun and not finished

    class Meta:
        indexes = [
            models.Index(
                name="abstracts_to_extract", fields=["-source", "id"], condition=Q(state="waiting")
            ),
            models.Index(
                name="abstracts_to_extract_again", fields=["tier_choice"], condition=EXTRACTED
            ),
            models.Index(name="abstracts_with_notes", fields=["source"], condition=~Q(note="")),
            models.Index(
                name="filter_by_year", fields=["year", "paper"], condition=~Q(state="replaced")
            ),
            models.Index(
                name="year_of_paper", fields=["paper", "year"], condition=~Q(state="replaced")
            ),
        ]

    @cached_property
    def text(self) -> str:
        return self.record.text

    @property
    def record(self) -> Record:
        marked = tuple(Annotation(*annotation) for annotation in self.annotations)
        return Record(
            self.title,
            self.body,
            annotations=marked,
            is_notice=self.is_notice,
            journal=self.journal,
            mesh=tuple(self.mesh),
            is_review=self.is_review,
            body=self.full_text,
            sections=tuple(Section(*section) for section in self.sections),
        )


class TaggedName(NamedTuple):
    start: int
    end: int
    name: str
    key: str
    is_species_stated: bool


class Tagging(models.Model):
    """The protein names that the last extraction found in a text."""

    abstract = models.OneToOneField(
        Abstract, models.CASCADE, primary_key=True, db_constraint=False, related_name="tagging"
    )
    mentions = models.JSONField()  # each with the fields of TaggedName
