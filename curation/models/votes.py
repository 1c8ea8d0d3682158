"""Curators' votes, and the counts derived from them."""

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef

from curation.models.relations import Evidence, Relation, Verdict


class VoteQuerySet(models.QuerySet["Vote"]):
    def standing(self) -> "VoteQuerySet":
        """Newest first."""
        # Written as a join, this makes PostgreSQL sort every vote to find the newest.
        is_undone = Exists(self.model.objects.filter(undoes=OuterRef("id")))
        return self.filter(~is_undone, undoes=None).order_by("-id")


class Vote(models.Model):
    """Never changed: an undo is another row. Without `evidence`, it is on the whole relation."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    created = models.DateTimeField(auto_now_add=True)
    relation = models.ForeignKey(Relation, models.PROTECT, related_name="votes")
    evidence = models.ForeignKey(Evidence, models.PROTECT, null=True, related_name="votes")
    through = models.BigIntegerField(default=0)  # see Relation.rejected_through
    verdict = models.TextField(choices=Verdict, default="")
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")

    objects = VoteQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(name="latest_vote_of_user", fields=["user", "-id"])]


class Tally(models.Model):
    """The verdicts on one relation's asserted sentences, for the evaluation page to add up."""

    relation = models.ForeignKey(Relation, models.CASCADE, related_name="+")
    is_sample = models.BooleanField()
    finder = models.TextField()  # a rule or a tier; empty for all of them together
    accepted = models.PositiveIntegerField()
    rejected = models.PositiveIntegerField()
    is_right = models.BooleanField(null=True)  # of the relation; null while it cannot be told
