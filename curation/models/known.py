"""Interactions that are already known, from files of other databases."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from curation.models.proteins import Protein


class KnownFile(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    rows = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # in distinct pairs
    left_out = models.JSONField()  # how many rows, by reason
    kinds = ArrayField(models.TextField(), default=list)  # of its pairs, by their organisms


class KnownUpload(models.Model):
    """A file that waits for a worker, or that could not be loaded."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.TextField()
    rows = models.PositiveIntegerField(default=0)  # read so far
    attempts = models.PositiveSmallIntegerField(default=0)  # begun and not finished
    problem = models.TextField(default="")


class KnownChunk(models.Model):
    upload = models.ForeignKey(KnownUpload, models.CASCADE, related_name="chunks")
    content = models.BinaryField()


class KnownPair(models.Model):
    """`a` and `b` are in the order of their keys, like a relation's.

    Checking three references for each of a million rows would take longer than reading the file.
    """

    pk = models.CompositePrimaryKey("a", "b", "file")
    a = models.ForeignKey(Protein, models.PROTECT, "+", db_index=False, db_constraint=False)
    b = models.ForeignKey(Protein, models.PROTECT, "+", db_index=False, db_constraint=False)
    file = models.ForeignKey(
        KnownFile, models.CASCADE, "pairs", db_index=False, db_constraint=False
    )
