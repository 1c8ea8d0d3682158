"""Who works here, and how."""

from django.conf import settings
from django.db import models


class Invitation(models.Model):
    """Using or revoking it makes it expire. The link itself is not stored."""

    # Unknown for those of earlier releases.
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    digest = models.TextField(unique=True)
    role = models.PositiveSmallIntegerField()  # a roles.Role
    note = models.TextField(default="")  # whom it is for
    expires = models.DateTimeField()


class SignInAttempt(models.Model):
    """One that has not succeeded. The name is hashed, as people type passwords in its place."""

    digest = models.TextField(db_index=True)
    source = models.TextField(default="")  # where it came from, hashed too
    created = models.DateTimeField(auto_now_add=True)


class BlindVoting(models.Model):
    """While its one row exists, a sentence needs two curators' votes."""

    since = models.DateTimeField(auto_now_add=True)


class Assignment(models.Model):
    """Where a curator is at work, so that others are handed something else."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    relation_id = models.BigIntegerField()  # no foreign key, so no lock on the relation
    since = models.DateTimeField()
    finished = models.PositiveIntegerField(default=0)  # relations; it times the audit
