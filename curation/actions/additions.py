"""What a curator does on reading a paper: adds what was missed, and marks it as read."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from curation.actions.votes import Extras, vote_on_evidence
from curation.derived.relation_status import lock_relations
from curation.evidence.findings import side_fields
from curation.evidence.relations import file_new, lock_corrections, stored_proteins
from curation.models.papers import Abstract
from curation.models.relations import CURATOR, CURRENT, Evidence, Kind, Verdict
from curation.models.stored_graph import StoredGraph
from curation.models.votes import FullReading
from curation.queries.places import quoted_sentences, section_at
from extraction.errors import UserError
from extraction.proteins.identity import Protein
from extraction.text.folding import folded
from extraction.text.spans import Span
from extraction.tiers import Claim


class Named(NamedTuple):
    span: Span
    protein: Protein


@transaction.atomic
def add_interaction(
    user: User,
    abstract: Abstract,
    pair: tuple[Named, Named],
    type_: str = "",
    *,
    first_acts: bool = False,
) -> Evidence:
    """Counts as the curator's vote to accept it. Undoing that vote withdraws it again."""
    first, second = pair
    if first.span.overlaps(second.span) and first != second:
        raise UserError("The two names must be different words, or one protein with itself.")
    # Waits for a worker that is extracting it, and for another curator who is adding to it.
    Abstract.objects.select_for_update(no_key=True).only("id").get(id=abstract.id)
    lock_corrections()
    row = _new_row(abstract, pair)
    kind = Kind(type=type_, agent_start=row.a_start if first_acts else None)
    row.kind = kind
    file_new([row])
    lock_relations([row.relation_id])
    if same := _already_stored(row):
        kind["agent_start"] = same.side(row.agent).start if row.agent else None
        row = same
    else:
        row.save()
    extras = Extras(kind=kind if type_ or first_acts else None)
    vote_on_evidence(user, row, Verdict.ACCEPTED, extras, override=True)
    return row


def mark_as_read(user: User, abstract: Abstract, is_read: bool) -> None:
    if is_read:
        said = {"user": user, "includes_body": bool(abstract.full_text)}
        FullReading.objects.update_or_create(abstract=abstract, defaults=said)
    else:
        FullReading.objects.filter(abstract=abstract).delete()


def _new_row(abstract: Abstract, pair: tuple[Named, Named]) -> Evidence:
    proteins, sides = stored_proteins(one.protein for one in pair), dict[str, object]()
    for side, (span, protein) in zip("ab", pair, strict=True):
        sides |= side_fields(side, span, span.of(abstract.text), proteins[protein.key], False)
    earlier, *later = quoted_sentences(abstract, [one.span for one in pair])
    return Evidence(
        abstract=abstract,
        paper=abstract.paper,
        **sides,
        sentence_start=earlier.start,
        sentence_end=(later or [earlier])[0].end,
        gap_start=earlier.end if later else None,
        gap_end=later[0].start if later else None,
        section=section_at(abstract, earlier.start),
        in_paper=1,
        added=timezone.now(),
        tier=CURATOR,
        finder=CURATOR,
        score=1,
        claim=Claim.ASSERTED,
        graph=StoredGraph(words=[], arcs=[], matched=[], trigger=None),
    )


def _already_stored(row: Evidence) -> Evidence | None:
    in_paper = Evidence.objects.filter(CURRENT, paper=row.paper).select_related("abstract")
    for other in in_paper.filter(relation=row.relation_id, is_active=True):
        if folded(other.sentence) == folded(row.sentence):
            return other
    for other in in_paper.filter(abstract=row.abstract):
        if set(other.spans) == set(row.spans):
            raise UserError(
                "A correction has set these two names aside. Undo it on the Names page first."
                if other.is_set_aside
                else "These two names are already paired here, as other proteins. "
                "Open that pair and correct the protein."
            )
    return None
