"""Which tiers extraction uses."""

from django.conf import settings
from django.db import models


class Round(models.Model):
    """An administrator's choice of tiers. Each new one has all abstracts extracted again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    tiers = models.JSONField()
