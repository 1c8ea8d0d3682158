"""Evidence as the writers need it, read from the database a batch at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import (
    BooleanField,
    Case,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Concat, Substr

from curation.models.experiments import StoredExperiment
from curation.models.proteins import Protein
from curation.models.relations import (
    GAP,
    IS_REJECTED_TOGETHER,
    PROPOSED,
    Evidence,
    Status,
    Verdict,
    is_set_by_curator,
)
from curation.models.votes import Vote
from extraction.batching import in_batches
from extraction.tiers import Claim

_BATCH = 2000
# No curator has ruled on it, alone or with its whole relation.
UNJUDGED = Q(verdict="") & ~Q(relation__status=Status.REJECTED) & ~IS_REJECTED_TOGETHER
SUPPORTING = Q(verdict=Verdict.ACCEPTED) | (UNJUDGED & Q(claim=Claim.ASSERTED))


class Sentence(NamedTuple):
    a: Protein
    b: Protein
    id: int
    relation_id: int
    status: str  # of the relation
    is_sample: bool
    paper_id: int
    pmid: int | None
    is_retracted: bool
    text: str
    a_name: str
    b_name: str
    type: str
    agent: str
    claim: str
    verdict: str
    tier: str
    finder: str
    score: float
    is_supporting: bool
    section: str
    figure: str
    a_is_first: bool
    a_species_source: str  # stated, assumed or set by a curator; empty without a species
    b_species_source: str
    experiments: list[StoredExperiment] | None  # only those that curators have confirmed
    notes: Sequence[str] = ()  # of the votes that accepted it
    unreviewed_pmids: Sequence[int | None] = ()  # of its relation

    def side_at(self, place: str) -> str:
        """An experiment's "first" or "second" name as "a" or "b"."""
        return place and ("a" if (place == "first") == self.a_is_first else "b")


def stretch(start: str, end: str) -> Substr:
    """An article is long, so it is read only for the sentences that are in it."""
    head = Concat("abstract__title", Value(" "), "abstract__body", output_field=TextField())
    whole = Concat(head, Value(" "), "abstract__full_text", output_field=TextField())
    text = Case(When(section="abstract", gap_end=None, then=head), default=whole)
    return Substr(text, F(start) + 1, F(end) - F(start))


def _species_source(side: str) -> Case:
    return Case(
        When(Q(**{f"relation__{side}__taxon": 0}), then=Value("")),
        When(is_set_by_curator(side), then=Value("set by a curator")),
        When(Q(**{f"{side}_is_species_stated": True}), then=Value("stated")),
        default=Value("assumed"),
    )


_TWO_SENTENCES = (
    stretch("sentence_start", "gap_start"),
    Value(GAP),
    stretch("gap_end", "sentence_end"),
)
_COLUMNS: dict[str, Any] = {
    "status": F("relation__status"),
    "is_sample": F("relation__is_sample"),
    "pmid": F("paper__pmid"),
    "is_retracted": F("paper__is_retracted"),
    "text": Case(
        When(gap_end=None, then=stretch("sentence_start", "sentence_end")),
        default=Concat(*_TWO_SENTENCES),
        output_field=TextField(),
    ),
    "is_supporting": ExpressionWrapper(SUPPORTING, BooleanField()),
    "a_is_first": ExpressionWrapper(Q(a_start__lte=F("b_start")), BooleanField()),
    "a_species_source": _species_source("a"),
    "b_species_source": _species_source("b"),
}


def read_sentences(evidence: QuerySet[Evidence]) -> Iterator[Sentence]:
    """Those of one relation together, and the best supported relation first."""
    rows = (
        evidence.annotate(**_COLUMNS)
        .order_by("-relation__rank", "relation_id", "paper_id", "id")
        .values_list("relation__a", "relation__b", *Sentence._fields[2:-2])
    )
    for batch in in_batches(rows.iterator(_BATCH), _BATCH):
        proteins = Protein.objects.in_bulk({number for row in batch for number in row[:2]})
        sentences = [Sentence(proteins[row[0]], proteins[row[1]], *row[2:]) for row in batch]
        yield from _with_notes_and_papers(sentences)


def _with_notes_and_papers(sentences: list[Sentence]) -> Iterator[Sentence]:
    accepted = [one for one in sentences if one.verdict == Verdict.ACCEPTED]
    notes, papers = defaultdict[int, list[str]](list), defaultdict[int, list[int | None]](list)
    if accepted:
        votes = Vote.objects.counting().filter(
            evidence__in=[one.id for one in accepted], verdict=Verdict.ACCEPTED
        )
        latest = votes.order_by("evidence", "user", "-id").distinct("evidence", "user")
        for evidence_id, note in latest.values_list("evidence", "note"):
            notes[evidence_id] += [note] * bool(note)
        for relation_id, pmid in _unreviewed({one.relation_id for one in accepted}):
            papers[relation_id].append(pmid)
    for one in sentences:
        yield (
            one._replace(notes=notes[one.id], unreviewed_pmids=papers[one.relation_id])
            if one.verdict
            else one
        )


def _unreviewed(relation_ids: set[int]) -> QuerySet[Evidence, tuple[int, int | None]]:
    """The papers that support each relation by sentences that nobody has judged."""
    active = Evidence.objects.filter(is_active=True, relation__in=relation_ids)
    accepted = active.filter(
        verdict=Verdict.ACCEPTED, relation=OuterRef("relation"), paper=OuterRef("paper")
    )
    unread = active.filter(PROPOSED, UNJUDGED, ~Exists(accepted), paper__is_retracted=False)
    return (
        unread.exclude(paper__pmid=None)
        .values_list("relation", "paper__pmid")
        .distinct()
        .order_by("paper__pmid")
    )


def by_relation(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    return (list(group) for _, group in groupby(sentences, lambda one: one.relation_id))
