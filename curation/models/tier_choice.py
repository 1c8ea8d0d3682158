"""Which tiers extraction uses, and what the installation has added to them."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class TierChoice(models.Model):
    """An administrator's choice of tiers. Each new one has all abstracts extracted again."""

    # None where an upgrade made it.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    tiers = models.JSONField()
    is_stale = models.BooleanField(default=False, db_default=False)  # the lexicon is a newer one


class OwnModel(models.Model):
    """The installation's `fcg`. It is kept here because workers share no disk."""

    created = models.DateTimeField(auto_now_add=True)
    content = models.BinaryField()
    added_examples = models.BigIntegerField(default=0)  # beyond the bundled counts
    trained_on = models.TextField(default="")  # empty while it has the bundled classifier


class Learning(models.Model):
    """One attempt to learn from the votes. At most one waits, and at most one is in use."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    is_finished = models.BooleanField(default=False)
    problem = models.TextField(default="")
    comparison = models.JSONField(default=dict)  # the fields of a Lesson
    is_better = models.BooleanField(default=False)
    weights = models.JSONField(default=dict)  # of an Adjustment
    is_in_use = models.BooleanField(default=False)
    # It adjusted an earlier release's model. It stays "in use" until an administrator has seen so.
    is_outdated = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_learning_waits", fields=["is_finished"], condition=Q(is_finished=False)
            ),
            models.UniqueConstraint(
                name="one_learning_in_use", fields=["is_in_use"], condition=Q(is_in_use=True)
            ),
        ]
