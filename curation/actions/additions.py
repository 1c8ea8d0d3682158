"""What a curator does on reading a whole abstract: adds what was missed, and marks it as read."""

import re
from itertools import product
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
from extraction.errors import UserError
from extraction.proteins.identity import Protein
from extraction.text.folding import folded
from extraction.text.spans import Span
from extraction.tiers import Claim


class Named(NamedTuple):
    name: str  # as the sentence has it
    protein: Protein


@transaction.atomic
def add_interaction(
    user: User,
    abstract: Abstract,
    sentence: Span,
    pair: tuple[Named, Named],
    type_: str = "",
    *,
    first_acts: bool = False,
) -> Evidence:
    """Counts as the curator's vote to accept it. Undoing that vote withdraws it again."""
    if pair[0].protein.key == pair[1].protein.key:
        raise UserError("The two names must mean different proteins.")
    # Waits for a worker that is extracting it, and for another curator who is adding to it.
    Abstract.objects.select_for_update(no_key=True).only("id").get(id=abstract.id)
    lock_corrections()
    row = _new_row(abstract, sentence, pair)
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
        FullReading.objects.get_or_create(abstract=abstract, defaults={"user": user})
    else:
        FullReading.objects.filter(abstract=abstract).delete()


def _new_row(abstract: Abstract, sentence: Span, pair: tuple[Named, Named]) -> Evidence:
    text, proteins = abstract.record.text, stored_proteins(one.protein for one in pair)
    places = product(*(_occurrences(one.name, text, sentence) for one in pair))
    apart = [(a, b) for a, b in places if not a.overlaps(b)]
    if not apart:
        raise UserError("The two names must be different words of the sentence.")
    nearest = min(apart, key=lambda both: abs(both[0].start - both[1].start))
    sides: dict[str, object] = {}
    for side, span, one in zip("ab", nearest, pair, strict=True):
        sides |= side_fields(side, span, span.of(text), proteins[one.protein.key], False)
    return Evidence(
        abstract=abstract,
        paper=abstract.paper,
        **sides,
        sentence_start=sentence.start,
        sentence_end=sentence.end,
        added=timezone.now(),
        tier=CURATOR,
        finder=CURATOR,
        score=1,
        claim=Claim.ASSERTED,
        graph=StoredGraph(words=[], arcs=[], matched=[], trigger=None),
    )


def _occurrences(name: str, text: str, sentence: Span) -> list[Span]:
    """Whole words if there are any, so that "Ras" is not found in "RasGAP"."""
    spelt = r"\s+".join(map(re.escape, name.split()))
    for pattern in (rf"(?<!\w){spelt}(?!\w)", rf"(?i)(?<!\w){spelt}(?!\w)", spelt):
        if spelt and (matches := list(re.compile(pattern).finditer(text, *sentence))):
            return [Span(*match.span()) for match in matches]
    raise UserError(f"“{name}” is not in this sentence. Type the name as it stands there.")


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
