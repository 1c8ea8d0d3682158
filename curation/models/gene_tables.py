"""The genes that an administrator has added to the lexicon."""

from django.conf import settings
from django.db import models


class GeneFile(models.Model):
    """A table as it was uploaded."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    organism = models.TextField()
    taxon = models.PositiveIntegerField(unique=True)
    source = models.BinaryField(default=b"")  # its text in UTF-8, packed with gzip
    encoding = models.TextField(default="")  # in which it was read, if it was not Unicode

    class Meta:
        abstract = True


class GeneUpload(GeneFile):
    """Waits to be loaded, or says why it could not be."""

    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(default="")


class GeneTable(GeneFile):
    """One organism's genes, on top of the bundled lexicon. A newer table replaces it."""

    size = models.PositiveIntegerField()
    skipped = models.JSONField(default=dict)  # the number of rows, by reason
    # By symbol: the keys that version 0.3.0 gave to genes which are now bundled under others.
    kept_keys = models.JSONField(default=dict)
