"""Pairs of proteins, and the evidence for them."""

from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from curation.models.papers import Abstract, Paper
from curation.models.proteins import Protein
from extraction.text.spans import Span
from extraction.tiers import Claim


class Status(models.TextChoices):
    OPEN = "open", "To review"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    UNSUPPORTED = "unsupported", "No support"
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
    # A verdict on the whole relation covers its evidence up to this position; later reopens it.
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


# Evidence that the pipeline stands by, even if a correction has set it aside.
CURRENT = Q(is_active=True) | Q(is_set_aside=True)
# What evidence stores once as a_… and once as b_….
SIDE_FIELDS = ("start", "end", "name", "spelling", "found", "is_species_stated")


class Side(NamedTuple):
    letter: str
    start: int
    name: str
    spelling: str
    found_id: int
    is_species_stated: bool
    protein: Protein

    @property
    def is_corrected(self) -> bool:
        return self.protein.id != self.found_id


class Evidence(models.Model):
    """Two spans of an abstract: those of the relation's `a` and `b`."""

    relation = models.ForeignKey(Relation, models.CASCADE, related_name="evidence")
    abstract = models.ForeignKey(Abstract, models.CASCADE, related_name="evidence")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    a_start, a_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    b_start, b_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    sentence_start, sentence_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    a_name, b_name = models.TextField(), models.TextField()  # "Smad3" for the 3 of "Smad2/3"
    a_spelling, b_spelling = models.TextField(), models.TextField()  # their `name_key`s
    # As the pipeline read the names. The relation has them as curators have corrected them.
    a_found = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    b_found = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    a_is_species_stated = models.BooleanField(db_default=False)
    b_is_species_stated = models.BooleanField(db_default=False)
    is_active = models.BooleanField(default=True)
    is_set_aside = models.BooleanField(db_default=False)  # inactive because of a correction
    # Evidence that a correction brings to a relation is new to it, so it draws a later number.
    arrival = models.BigIntegerField(null=True)
    position = models.GeneratedField(
        expression=Coalesce("arrival", "id"), output_field=models.BigIntegerField(), db_persist=True
    )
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
        indexes = [
            models.Index(name="evidence_by_a_spelling", fields=["a_spelling"]),
            models.Index(name="evidence_by_b_spelling", fields=["b_spelling"]),
        ]

    def side(self, letter: str) -> Side:
        stored = (getattr(self, f"{letter}_{field}") for field in Side._fields[1:-1])
        return Side._make((letter, *stored, getattr(self.relation, letter)))

    @property
    def spans(self) -> tuple[Span, Span]:
        return Span(self.a_start, self.a_end), Span(self.b_start, self.b_end)

    @property
    def sentence_span(self) -> Span:
        return Span(self.sentence_start, self.sentence_end)

    @property
    def sentence(self) -> str:
        return self.sentence_span.of(self.abstract.record.text)
