"""Pasted lists of genes. They are stored so that an address can name one, and never change."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models


class GeneList(models.Model):
    """It holds keys, so it also finds the proteins of papers that are imported later."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    text = models.TextField()  # as it was pasted
    organism = models.TextField()  # in which its names were read
    taxon = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # in recognised proteins
    keys = ArrayField(models.TextField())  # theirs, and the spellings that were not recognised
    human_keys = ArrayField(models.TextField())  # of the same, as orthologues meet under them
    report = models.JSONField()  # a lists.reading.Report
