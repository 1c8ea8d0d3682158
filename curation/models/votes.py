"""Curators' votes, and the counts derived from them."""

from datetime import datetime
from functools import cache

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q

from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Relation, Verdict


class Reason(models.TextChoices):
    NO_INTERACTION = "no interaction"
    WRONG_PROTEIN = "wrong protein"
    NEGATED = "negated"
    HEDGED = "hedged"
    INDIRECT = "indirect"


class VoteQuerySet(models.QuerySet["Vote"]):
    def standing(self) -> "VoteQuerySet":
        """Newest first."""
        return self.filter(~_is_undone(), undoes=None).order_by("-id")

    def counting(self) -> "VoteQuerySet":
        """Those that stand, and judge a sentence as the pair that it is now."""
        return self.filter(sentences__counts_for__isnull=False)


@cache
def _is_undone() -> Exists:
    """Written as a join, this makes PostgreSQL sort every vote to find the newest."""
    return Exists(Vote.objects.filter(undoes=OuterRef("id")))


class Vote(models.Model):
    """Never changed: an undo is another row. Without `evidence`, it is on the whole relation.

    `relation` holds the two proteins that were shown.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    created = models.DateTimeField(auto_now_add=True)
    relation = models.ForeignKey(Relation, models.PROTECT, related_name="votes")
    evidence = models.ForeignKey(Evidence, models.PROTECT, null=True, related_name="votes")
    verdict = models.TextField(choices=Verdict, default="")
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")
    reason = models.TextField(choices=Reason, db_default="", default="")
    note = models.TextField(db_default="", default="")
    kind = models.JSONField(null=True)  # a corrected relations.Kind
    experiments = models.JSONField(null=True)  # that were on screen when it accepted
    edits_experiments = models.BooleanField(db_default=False, default=False)
    # Where it rejects the pair in one paper only.
    paper = models.ForeignKey(Paper, models.PROTECT, "+", null=True, db_index=False)
    is_blind = models.BooleanField(db_default=False, default=False)  # two votes were required
    is_ruling = models.BooleanField(db_default=False, default=False)  # it ends a dispute

    objects = VoteQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="latest_vote_of_user", fields=["user", "-id"]),
            models.Index(name="votes_in_paper", fields=["paper"], condition=Q(paper__isnull=False)),
        ]

    def needs_second(self, blind_since: datetime | None) -> bool:
        """Going back to one vote lets the blind votes cast until then count alone, for good."""
        return bool(self.is_blind and blind_since and self.created >= blind_since)


class VotedSentence(models.Model):
    """A sentence that a standing vote judges: its own, or each that the relation had at the time.

    Checking the references for thousands of sentences would take longer than a vote may.
    """

    pk = models.CompositePrimaryKey("evidence", "vote")
    evidence = models.ForeignKey(
        Evidence, models.PROTECT, "voted", db_index=False, db_constraint=False
    )
    vote = models.ForeignKey(Vote, models.CASCADE, "sentences", db_constraint=False)
    # The sentence's present relation, or none while it stands for a pair that was not judged.
    counts_for = models.ForeignKey(Relation, models.PROTECT, "+", null=True, db_constraint=False)


class FullReading(models.Model):
    """A curator's word that no interaction in a text is still missing."""

    abstract = models.OneToOneField(Abstract, models.CASCADE, related_name="full_reading")
    includes_body = models.BooleanField(default=False, db_default=False)  # it may be added later
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)


class Facet(models.TextChoices):
    """What the figures are broken down by."""

    SIZE = "size"  # a relation's number of sentences, so each relation has exactly one
    FINDER = "finder"
    TIER = "tier"
    TYPE = "type"
    BLIND_ACCEPTS = "blind_accepts"


class Figures(models.Model):
    COUNTS = ("right", "wrong", "accepted", "rejected")

    is_sample = models.BooleanField()
    facet = models.TextField(choices=Facet)
    name = models.TextField()
    right = models.IntegerField(default=0)  # relations
    wrong = models.IntegerField(default=0)
    accepted = models.IntegerField(default=0)  # sentences
    rejected = models.IntegerField(default=0)

    class Meta:
        abstract = True


class RelationFigures(Figures):
    """What one relation adds to the totals."""

    relation = models.ForeignKey(Relation, models.CASCADE, related_name="+")


class Total(Figures):
    """To be summed: votes cast at the same moment each leave a row, so that none has to wait."""
