"""The genes that an administrator has added to the lexicon."""

from django.conf import settings
from django.db import models


class GeneTable(models.Model):
    """One organism's genes, on top of the bundled lexicon. A newer table replaces it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    organism = models.TextField()
    taxon = models.PositiveIntegerField(unique=True)
    size = models.PositiveIntegerField()
    genes = models.JSONField()  # each as [the fields of Protein, aliases, previous names]
