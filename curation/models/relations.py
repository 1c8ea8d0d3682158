"""Pairs of proteins, and the evidence for them."""

from django.db import models
from django.db.models import Q

from curation.models.papers import Abstract, Paper
from curation.models.proteins import Protein
from extraction.text.spans import Span
from extraction.tiers import Claim


class Status(models.TextChoices):
    OPEN = "open", "To review"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    UNSUPPORTED = "unsupported", "Negated or hedged"
    WITHDRAWN = "withdrawn"  # no evidence is left; shown nowhere


class Relation(models.Model):
    """An unordered pair of proteins. Samples have relations of their own, and settle no other.

    Everything from `status` on is derived; `actions.settling` keeps it true.
    """

    a = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    b = models.ForeignKey(Protein, models.PROTECT, related_name="+")
    is_sample = models.BooleanField(default=False)
    status = models.TextField(choices=Status, default=Status.OPEN)
    rank = models.BigIntegerField(default=0)
    papers = models.PositiveIntegerField(default=0)  # with asserted evidence that is not rejected
    sentences = models.PositiveIntegerField(default=0)
    # A verdict on the whole relation covers its evidence up to this id; later evidence reopens it.
    rejected_through = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="pair_once", fields=["a", "b", "is_sample"])]
        indexes = [
            models.Index(
                name="queue_order", fields=["status", "-rank", "id"], include=["is_sample"]
            ),
            models.Index(name="sample_relations", fields=["status"], condition=Q(is_sample=True)),
        ]


class Verdict(models.TextChoices):
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Evidence(models.Model):
    """Two spans of an abstract: those of the relation's `a` and `b`."""

    relation = models.ForeignKey(Relation, models.CASCADE, related_name="evidence")
    abstract = models.ForeignKey(Abstract, models.CASCADE, related_name="evidence")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    a_start, a_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    b_start, b_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    sentence_start, sentence_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    is_active = models.BooleanField(default=True)
    verdict = models.TextField(choices=Verdict, default="")  # of the latest vote that stands

    # What a tier said. Extracting again may replace it, until someone votes.
    tier = models.TextField()
    finder = models.TextField()  # the rule, or else the tier again
    score = models.FloatField()
    claim = models.TextField(choices=[(claim.value, claim.value) for claim in Claim])
    type = models.TextField(default="")
    word_class = models.TextField(default="")
    agent = models.TextField(choices=[("a", "a"), ("b", "b")], default="")
    graph = models.JSONField()  # a presentation.stored_graph.StoredGraph

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="spans_once",
                fields=["abstract", "a_start", "a_end", "b_start", "b_end"],
                condition=Q(is_active=True),
            )
        ]

    @property
    def spans(self) -> tuple[Span, Span]:
        return Span(self.a_start, self.a_end), Span(self.b_start, self.b_end)

    @property
    def sentence_span(self) -> Span:
        return Span(self.sentence_start, self.sentence_end)

    @property
    def sentence(self) -> str:
        return self.sentence_span.of(self.abstract.record.text)
