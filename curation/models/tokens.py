"""Tokens for the JSON API."""

from django.conf import settings
from django.db import models


class Token(models.Model):
    """It may do what its owner may. The token itself is shown once and never stored."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    digest = models.TextField(unique=True)
    last_used = models.DateField(null=True)
    is_revoked = models.BooleanField(default=False)  # kept, or its form could make it again
