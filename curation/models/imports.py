"""Imports, and what became of each of their records."""

from django.conf import settings
from django.db import models
from django.db.models import Q, Value

from curation.models.papers import Abstract


class Import(models.Model):
    """One uploaded file, paste or PubMed search.

    It is first read into records; those that wait for PubMed are then fetched.
    """

    class Kind(models.TextChoices):
        FILE = "file"  # or a paste: the content tells the format
        PMIDS = "pmids"
        SEARCH = "search"
        CHECK = "check"  # of the papers behind accepted relations, for changes at PubMed

    name = models.TextField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    kind = models.TextField(choices=Kind, default=Kind.FILE)
    is_pasted = models.BooleanField(default=False)  # or otherwise small, with someone waiting
    is_sample = models.BooleanField(default=False)
    refreshes = models.BooleanField(default=False)  # fetches stored abstracts again
    uses_annotations = models.BooleanField(default=False)
    wants_full_text = models.BooleanField(default=False, db_default=False)  # from PMC
    # The id of the paper whose full text the file is. That paper may since have been removed.
    attached_to = models.PositiveBigIntegerField(null=True)
    is_cancelled = models.BooleanField(default=False)
    is_being_removed = models.BooleanField(default=False, db_default=False)
    is_read = models.BooleanField(default=False)
    error = models.TextField(default="")  # why reading stopped early
    outcomes = models.JSONField(default=dict)  # how many records had each Outcome
    remarks = models.JSONField(default=list)  # sentences on what was left out
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)  # to read on, not finished

    digest = models.TextField(default="", db_default="")  # of the upload
    encoding = models.TextField(default="", db_default="")  # as chosen, if it is not Unicode
    # As read, while a curator may still choose another encoding. Until then the upload is kept.
    doubtful_words = models.JSONField(default=list, db_default=Value([], models.JSONField()))
    is_misread = models.BooleanField(default=False, db_default=False)  # its records are to go
    # By their records' positions: the abstracts that stayed, and that the next reading replaces.
    misread = models.JSONField(default=dict, db_default=Value({}, models.JSONField()))

    query = models.TextField(default="")
    hits = models.PositiveIntegerField(null=True)  # as PubMed counted them for the query
    unlisted = models.JSONField(default=list)  # ranges of PMIDs whose hits are still to be listed

    next_request = models.DateTimeField(null=True)  # null while nothing is wanted from PubMed
    is_answered = models.BooleanField(default=False)  # whether a request has succeeded
    failures = models.PositiveSmallIntegerField(default=0)  # of the latest requests, in a row
    problem = models.TextField(default="")  # why the latest request failed

    class Meta:
        indexes = [
            models.Index(name="imports_to_read", fields=["id"], condition=Q(is_read=False)),
            models.Index(
                name="imports_to_fetch",
                fields=["next_request"],
                condition=Q(next_request__isnull=False),
            ),
            models.Index(
                name="answered_imports", fields=["created"], condition=Q(is_answered=True)
            ),
            models.Index(name="checks", fields=["created"], condition=Q(kind="check")),
        ]

    @property
    def is_check(self) -> bool:
        return self.kind == Import.Kind.CHECK

    @property
    def record_count(self) -> int:
        return sum(self.outcomes.values())


class UploadChunk(models.Model):
    """A piece of a file that may yet have to be read. Workers need no shared disk."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    content = models.BinaryField()


class Outcome(models.TextChoices):
    IMPORTED = "imported"
    REVISED = "revised"
    PRESENT = "present", "Already present"
    NOTICE = "notice", "Notice, not searched"  # an erratum, a concern or a retraction
    NO_ABSTRACT = "no_abstract", "No abstract"
    NOT_FOUND = "not_found", "Not found"
    NOT_AN_ID = "not_an_id", "Not a PubMed ID"
    FAILED = "failed"
    WAITING = "waiting", "To fetch"


class FullText(models.TextChoices):
    """What became of a record's full text, if it had one or one was wanted."""

    ADDED = "full_text_added", "Full text added"  # from a file
    FETCHED = "full_text_fetched", "Full text fetched"
    PRESENT = "full_text_present", "Full text already present"
    NOT_IN_PMC = "not_in_pmc", "Not in PMC"
    WITHHELD = "withheld", "Withheld by the publisher"
    FAILED = "full_text_failed", "Full text failed"
    WAITING = "full_text_waiting", "Full text to fetch"


class ImportedRecord(models.Model):
    """What became of one record of an import."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="records", db_index=False)
    position = models.PositiveIntegerField()
    pmid = models.PositiveIntegerField(null=True)
    abstract = models.ForeignKey(Abstract, models.CASCADE, null=True, related_name="+")
    outcome = models.TextField(choices=Outcome)
    reason = models.TextField(default="")
    # What the source gave, where no abstract is stored: a title, or the text that is no ID.
    given = models.TextField(default="", db_default="")
    is_from_pubmed = models.BooleanField(default=False, db_default=False)
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)  # that failed to fetch it
    full_text = models.TextField(choices=FullText, default="", db_default="")
    pmcid = models.TextField(default="", db_default="")  # by which its full text is fetched

    class Meta:
        constraints = [models.UniqueConstraint(name="record_once", fields=["source", "position"])]
        indexes = [
            models.Index(name="records_by_outcome", fields=["source", "outcome", "position"]),
            models.Index(
                name="records_by_full_text",
                fields=["source", "full_text", "position"],
                condition=~Q(full_text=""),
            ),
        ]


class RequestTurn(models.Model):
    """One row: the earliest time at which any process may next send a request to NCBI."""

    not_before = models.DateTimeField()
