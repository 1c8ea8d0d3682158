"""Papers and their text, the evidence found in it, the relations it supports, and the votes."""

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q

from extraction.readers.record import Record
from extraction.text.spans import Span
from extraction.tiers import Claim


class Import(models.Model):
    """One uploaded file, or one paste."""

    name = models.TextField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    is_sample = models.BooleanField(default=False)
    is_read = models.BooleanField(default=False)
    error = models.TextField(default="")  # why reading stopped early
    outcomes = models.JSONField(default=dict)  # how many records had each Outcome

    class Meta:
        indexes = [models.Index(name="imports_to_read", fields=["id"], condition=Q(is_read=False))]

    @property
    def record_count(self) -> int:
        return sum(self.outcomes.values())


class UploadChunk(models.Model):
    """A piece of a file that has yet to be read. Workers need no shared disk."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    content = models.BinaryField()


class Paper(models.Model):
    """What support is counted in. One without a PMID is known by its text."""

    pmid = models.PositiveIntegerField(null=True, unique=True)
    is_sample = models.BooleanField(default=False)


class Round(models.Model):
    """An administrator's choice of tiers. Each new one has all abstracts extracted again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    tiers = models.JSONField()


EXTRACTED = Q(state__in=["done", "failed"])


class Abstract(models.Model):
    """One revision of a paper's text. The text never changes, so offsets into it always hold."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        REPLACED = "replaced"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="abstracts")
    source = models.ForeignKey(Import, models.CASCADE, related_name="abstracts")
    title = models.TextField()
    body = models.TextField()
    digest = models.UUIDField(db_index=True)
    journal = models.TextField(default="")
    year = models.PositiveSmallIntegerField(null=True)
    state = models.TextField(choices=State, default=State.WAITING)
    note = models.TextField(default="")  # why extraction failed, or what it skipped
    round = models.PositiveIntegerField(default=0)  # in which it was last extracted

    class Meta:
        indexes = [
            models.Index(
                name="abstracts_to_extract", fields=["-source", "id"], condition=Q(state="waiting")
            ),
            models.Index(name="abstracts_to_extract_again", fields=["round"], condition=EXTRACTED),
            models.Index(name="abstracts_with_notes", fields=["source"], condition=~Q(note="")),
        ]

    @property
    def record(self) -> Record:
        return Record(self.title, self.body)


class Outcome(models.TextChoices):
    IMPORTED = "imported"
    REVISED = "revised"
    PRESENT = "present", "Already present"
    NO_ABSTRACT = "no_abstract", "No abstract"
    FAILED = "failed"


class ImportedRecord(models.Model):
    """What became of one record of an import."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="records", db_index=False)
    position = models.PositiveIntegerField()
    pmid = models.PositiveIntegerField(null=True)
    abstract = models.ForeignKey(Abstract, models.CASCADE, null=True, related_name="+")
    outcome = models.TextField(choices=Outcome)
    reason = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(name="record_once", fields=["source", "position"])]


class Protein(models.Model):
    """The fields of `extraction.proteins.lexicon.Protein`."""

    key = models.TextField(unique=True)
    symbol = models.TextField()
    name = models.TextField(default="")
    ncbi_gene = models.TextField(default="")
    uniprot = models.TextField(default="")

    @property
    def hgnc(self) -> str:
        return self.key if self.key.startswith("HGNC:") else ""

    @property
    def famplex(self) -> str:
        return self.key.removeprefix("FPLX:") if self.key.startswith("FPLX:") else ""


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
