"""Pairs of proteins, and the evidence for them."""

from typing import NamedTuple, TypedDict

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Exists, F, Func, OuterRef, Q
from django.db.models.functions import Random

from curation.models.papers import Abstract, Paper
from curation.models.proteins import Correction, Protein
from extraction.text.spans import Span
from extraction.tiers import Claim
from extraction.tiers.learned.confidence import Support

CURATOR = "curator"  # the tier of evidence that a curator added
GAP = " … "


class Status(models.TextChoices):
    OPEN = "open", "To review"
    LIKELY = "likely"  # only the learned model's less sure findings speak for it
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DISPUTED = "disputed"
    UNSUPPORTED = "unsupported", "No support"
    WITHDRAWN = "withdrawn"  # no evidence is left; shown nowhere


WITHOUT_VERDICT = (Status.OPEN, Status.LIKELY, Status.UNSUPPORTED)


class Relation(models.Model):
    """An unordered pair of proteins, or one with itself. Samples have relations of their own.

    Everything from `status` on is derived; `derived.relation_status` keeps it true.
    """

    a = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    b = models.ForeignKey(Protein, models.PROTECT, related_name="+")
    is_sample = models.BooleanField(default=False)
    audit_order = models.FloatField(db_default=Random())
    moved_to = models.BigIntegerField(null=True)  # the relation to which a sentence last went
    status = models.TextField(choices=Status, default=Status.OPEN)
    rank = models.BigIntegerField(default=0)  # the weighted vote on `support`
    support = ArrayField(models.FloatField(), null=True)  # a Support
    papers = models.PositiveIntegerField(default=0)  # with asserted evidence that is not rejected
    sentences = models.PositiveIntegerField(default=0)
    # The sentences that were rejected with the whole relation. Any other one reopens it.
    rejected_together = ArrayField(models.BigIntegerField(), null=True)
    newest = models.BigIntegerField(default=0, db_default=0)  # the highest id of its sentences
    negated = models.PositiveIntegerField(default=0, db_default=0)
    hedged = models.PositiveIntegerField(default=0, db_default=0)
    # Another sentence may have made the relation accepted all the same.
    has_dispute = models.BooleanField(default=False, db_default=False)
    # While it is open: the curators who have had their say, and now leave it to others.
    done_by = ArrayField(models.IntegerField(), null=True)
    is_stale = models.BooleanField(default=False, db_default=False)  # a migration asks to settle it

    class Meta:
        constraints = [models.UniqueConstraint(name="pair_once", fields=["a", "b", "is_sample"])]
        indexes = [
            models.Index(
                name="queue_order",
                fields=["status", "-rank", "id"],
                include=["is_sample", "done_by", "a", "b", "papers"],
            ),
            models.Index(
                name="relations_in_audit_order",
                fields=["audit_order"],
                include=["id", "status", "is_sample", "done_by"],
            ),
            models.Index(name="disputes", fields=["-rank", "id"], condition=Q(has_dispute=True)),
            models.Index(
                name="left_to_others", fields=["-rank", "id"], condition=Q(done_by__isnull=False)
            ),
            models.Index(name="stale_relations", fields=["id"], condition=Q(is_stale=True)),
            models.Index(name="sample_relations", fields=["status"], condition=Q(is_sample=True)),
            models.Index(name="filter_by_papers", fields=["papers"], condition=Q(papers__gt=1)),
        ]

    @property
    def is_of_one_protein(self) -> bool:
        return self.a_id == self.b_id

    @property
    def was_rejected(self) -> bool:
        """As a whole, and not only in some papers."""
        whole = self.votes.counting().filter(evidence=None, paper=None)
        return bool(self.rejected_together) and whole.exists()

    @property
    def weighted_vote(self) -> Support | None:
        """None without a sentence that asserts the relation."""
        if not self.support or not self.support[2]:
            return None
        best, mean, *counts = self.support
        return Support(best, mean, *map(int, counts))


class Verdict(models.TextChoices):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    UNSURE = "unsure"  # only ever of a vote


class Pending(models.TextChoices):
    """Why a sentence that has votes has no verdict."""

    UNSURE = "unsure"
    ACCEPTED_ONCE = "accepted once"
    REJECTED_ONCE = "rejected once"
    DISPUTED = "disputed"


# Nothing that a colleague sees may tell these two apart.
VOTED_ONCE = (Pending.ACCEPTED_ONCE, Pending.REJECTED_ONCE)


class Kind(TypedDict):
    """Type and direction. An offset names the agent, as corrections can swap the sides."""

    type: str
    agent_start: int | None


# What the pipeline took for an interaction, and the part of that which precision is counted on.
FOUND = Q(is_active=True, claim=Claim.ASSERTED.value) & ~Q(tier=CURATOR)
PROPOSED = FOUND & Q(is_likely=False)
# Evidence that the pipeline stands by, even if a correction has set it aside.
CURRENT = Q(is_active=True) | Q(is_set_aside=True)
_HAS_METHODS = Q(is_active=True, methods__isnull=False)
IS_REJECTED_TOGETHER = Q(
    Func(
        F("id"),
        F("relation__rejected_together"),
        template="coalesce(%(expressions)s), false)",
        arg_joiner=" = ANY(",
        output_field=models.BooleanField(),
    )
)
# What evidence stores once as a_… and once as b_….
SIDE_FIELDS = ("start", "end", "name", "spelling", "found", "was", "is_species_stated")


def is_set_by_curator(side: str) -> Q:
    """Whether a curator has said what this name of the evidence means, or its organism."""
    in_paper = Correction.objects.filter(
        paper=OuterRef("paper"), spelling=OuterRef(f"{side}_spelling"), undone_by=None
    )
    return Q(tier=CURATOR) | ~Q(**{f"{side}_found": F(f"relation__{side}")}) | Q(Exists(in_paper))


class Side(NamedTuple):
    letter: str
    start: int
    name: str
    spelling: str
    found_id: int
    was_id: int | None
    is_species_stated: bool
    protein: Protein

    @property
    def is_corrected(self) -> bool:
        return self.protein.id != self.found_id


class Evidence(models.Model):
    """Two spans of an abstract: those of the relation's `a` and `b`."""

    relation = models.ForeignKey(Relation, models.CASCADE, "evidence", db_index=False)
    abstract = models.ForeignKey(Abstract, models.CASCADE, related_name="evidence")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    a_start, a_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    b_start, b_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    sentence_start, sentence_end = models.PositiveIntegerField(), models.PositiveIntegerField()
    # What is left out, where a curator has paired the names of two sentences.
    gap_start, gap_end = (
        models.PositiveIntegerField(null=True),
        models.PositiveIntegerField(null=True),
    )
    a_name, b_name = models.TextField(), models.TextField()  # "Smad3" for the 3 of "Smad2/3"
    a_spelling, b_spelling = models.TextField(), models.TextField()  # their `name_key`s
    # As the pipeline read the names. The relation has them as curators have corrected them.
    a_found = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    b_found = models.ForeignKey(Protein, models.PROTECT, related_name="+", db_index=False)
    # The unidentified name that was judged, where `found` is the identifier that it gained later.
    a_was = models.ForeignKey(Protein, models.PROTECT, "+", null=True, db_index=False)
    b_was = models.ForeignKey(Protein, models.PROTECT, "+", null=True, db_index=False)
    a_is_species_stated = models.BooleanField(db_default=False)
    b_is_species_stated = models.BooleanField(db_default=False)
    is_active = models.BooleanField(default=True)
    is_set_aside = models.BooleanField(db_default=False)  # inactive because of a correction
    added = models.DateTimeField(null=True)  # when a curator chose its proteins
    verdict = models.TextField(choices=Verdict, default="")
    audit_order = models.FloatField(db_default=Random())

    # With `verdict`, what the votes come to; `derived.verdicts` keeps it true.
    pending = models.TextField(choices=Pending, default="", db_default="")
    is_ruled = models.BooleanField(default=False, db_default=False)
    # Of its first two blind votes. It never changes, since each has seen the other's by then.
    blind_accepts = models.PositiveSmallIntegerField(null=True)
    found_kind = models.JSONField(null=True)  # where a curator's Kind has replaced it
    experiments = models.JSONField(null=True)  # as confirmed by those who accepted it
    methods = ArrayField(models.TextField(), null=True)  # of those, or else of the suggested ones

    # What a tier said. Extracting again may replace it, until someone votes.
    tier = models.TextField()
    finder = models.TextField()  # the rule, or else the tier again
    score = models.FloatField()
    is_likely = models.BooleanField(default=False, db_default=False)  # so kept out of To review
    claim = models.TextField(choices=[(claim.value, claim.value) for claim in Claim])
    type = models.TextField(default="")
    word_class = models.TextField(default="")
    agent = models.TextField(choices=[("a", "a"), ("b", "b")], default="")
    section = models.TextField(default="abstract", db_default="abstract")
    figure = models.TextField(default="", db_default="")
    in_paper = models.FloatField(default=0, db_default=0)  # ranks the pairs of one paper
    suggested = models.JSONField(null=True)  # experiments, as the pipeline read them
    graph = models.JSONField()  # a stored_graph.StoredGraph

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
            *(
                models.Index(
                    name=f"filter_by_{name}", fields=[name, "relation"], condition=Q(is_active=True)
                )
                for name in ("tier", "finder", "type", "section")
            ),
            GinIndex(name="rare_methods", fields=["methods"], condition=_HAS_METHODS),
            models.Index(
                name="filter_by_method",
                fields=["relation"],
                include=["methods"],
                condition=_HAS_METHODS,
            ),
            models.Index(
                name="proposed_in_audit_order",
                fields=["audit_order"],
                include=["id", "relation", "paper", "verdict", "pending"],
                condition=PROPOSED,
            ),
            models.Index(name="best_sentences", fields=["relation", "is_likely", "-score", "id"]),
            models.Index(name="pending_evidence", fields=["relation"], condition=~Q(pending="")),
            models.Index(
                name="negations", fields=["relation", "id"], condition=Q(claim=Claim.NEGATED.value)
            ),
        ]

    def side(self, letter: str) -> Side:
        stored = (getattr(self, f"{letter}_{field}") for field in Side._fields[1:-1])
        return Side._make((letter, *stored, getattr(self.relation, letter)))

    @property
    def is_decided(self) -> bool:
        """From then on, its blind votes are shown."""
        return bool(self.verdict) or self.pending == Pending.DISPUTED

    @property
    def kind(self) -> Kind:
        starts = {"a": self.a_start, "b": self.b_start}
        return Kind(type=self.type, agent_start=starts.get(self.agent))

    @kind.setter
    def kind(self, kind: Kind) -> None:
        sides: dict[int | None, str] = {self.a_start: "a", self.b_start: "b"}
        self.type, self.agent = kind["type"], sides.get(kind["agent_start"], "")

    @property
    def spans(self) -> tuple[Span, Span]:
        return Span(self.a_start, self.a_end), Span(self.b_start, self.b_end)

    @property
    def sentence_span(self) -> Span:
        return Span(self.sentence_start, self.sentence_end)

    @property
    def quoted_spans(self) -> list[Span]:
        if self.gap_start is None or self.gap_end is None:
            return [self.sentence_span]
        return [Span(self.sentence_start, self.gap_start), Span(self.gap_end, self.sentence_end)]

    @property
    def sentence(self) -> str:
        return GAP.join(span.of(self.abstract.text) for span in self.quoted_spans)
