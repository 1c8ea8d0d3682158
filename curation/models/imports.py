"""Imports, and what became of each of their records."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from curation.models.papers import Abstract


class Import(models.Model):
    """One uploaded file, or one paste."""

    name = models.TextField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    is_sample = models.BooleanField(default=False)
    is_read = models.BooleanField(default=False)
    error = models.TextField(default="")  # why reading stopped early
    outcomes = models.JSONField(default=dict)  # how many records had each Outcome

    class Meta:
        indexes = [models.Index(name="imports_to_read", fields=["id"], condition=Q(is_read=False))]

    @property
    def record_count(self) -> int:
        return sum(self.outcomes.values())


class UploadChunk(models.Model):
    """A piece of a file that has yet to be read. Workers need no shared disk."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    content = models.BinaryField()


class Outcome(models.TextChoices):
    IMPORTED = "imported"
    REVISED = "revised"
    PRESENT = "present", "Already present"
    NO_ABSTRACT = "no_abstract", "No abstract"
    FAILED = "failed"


class ImportedRecord(models.Model):
    """What became of one record of an import."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="records", db_index=False)
    position = models.PositiveIntegerField()
    pmid = models.PositiveIntegerField(null=True)
    abstract = models.ForeignKey(Abstract, models.CASCADE, null=True, related_name="+")
    outcome = models.TextField(choices=Outcome)
    reason = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(name="record_once", fields=["source", "position"])]
