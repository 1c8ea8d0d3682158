"""What a sentence's names mean, and whether a vote still judges that pair.

Both follow from the corrections that stand, so undoing one restores exactly the earlier state.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from curation.models.proteins import Correction, Protein
from curation.models.relations import Evidence
from curation.models.votes import Vote
from extraction.proteins.organisms import HUMAN


class Meaning(NamedTuple):
    protein: Protein | None  # none where the name is no protein
    correction: Correction | None = None  # none where it is as found


def is_identification(before: Protein | None, after: Protein | None) -> bool:
    """A name that gains its identifier is still the protein that it was."""
    return bool(before and after and not before.is_identified and after.is_identified)


class Meanings:
    """For these rows, which need their paper and found proteins."""

    def __init__(self, rows: Collection[Evidence]) -> None:
        spellings = {spelling for row in rows for spelling in (row.a_spelling, row.b_spelling)}
        standing = Correction.objects.filter(spelling__in=spellings, undone_by=None)
        self._corrections: dict[str, list[Correction]] = defaultdict(list)
        for one in standing.select_related("paper", "found", "protein").order_by("id"):
            self._corrections[one.spelling].append(one)

    def present(self, row: Evidence, side: str) -> Meaning:
        return [*self._in_turn(row, side)][-1]

    def is_judged(self, row: Evidence, vote: Vote, *, doubts_protein: bool) -> bool:
        """Whether the pair as it is now is the one that the vote was shown.

        A curator who `doubts_protein` has said that one of the two is wrong. Any correction
        answers that, so the vote follows none.
        """
        shown = vote.relation.a, vote.relation.b
        return any(
            all(
                self._is_still(row, side, protein, vote, doubts_protein)
                for side, protein in zip(sides, shown, strict=True)
            )
            for sides in ("ab", "ba")
        )

    def _is_still(
        self, row: Evidence, side: str, shown: Protein, vote: Vote, doubts_protein: bool
    ) -> bool:
        judged: Protein | None = shown
        for protein, correction in self._in_turn(row, side):
            if not correction:
                follows = shown.id == getattr(row, f"{side}_was_id")
            elif correction.created < vote.created:  # its choice may have gained an identifier
                judged, follows = shown, is_identification(shown, protein)
            else:
                # Rejecting a whole relation says nothing of its sentences as another pair.
                is_own = correction.user_id == vote.user_id and vote.evidence_id is not None
                follows = not doubts_protein and (is_own or is_identification(judged, protein))
            judged = protein if follows and protein else judged
        return protein in (shown, judged)

    def _in_turn(self, row: Evidence, side: str) -> Iterator[Meaning]:
        """All that the name has meant, oldest first. A paper's own choice outranks the others."""
        found: Protein = getattr(row, f"{side}_found")
        general, has_own = Meaning(found), row.added is not None
        yield general
        for one in self._corrections[getattr(row, f"{side}_spelling")]:
            if row.added and (one.created < row.added or one.organism_choice_id):
                continue
            if one.paper_id == row.paper_id:
                has_own = not one.is_everywhere
                if has_own:
                    yield Meaning(one.protein, one)
                    continue
            if _reaches(one, row, found):
                general = Meaning(one.protein, one)
            elif one.paper_id != row.paper_id:
                continue
            if not has_own:
                yield general


def _reaches(correction: Correction, row: Evidence, found: Protein) -> bool:
    """What "Rad52" means in humans says nothing of yeast's."""
    is_same_species = (correction.found.taxon or HUMAN.taxon) == (found.taxon or HUMAN.taxon)
    return (
        correction.is_everywhere
        and correction.paper.is_sample == row.paper.is_sample
        and (is_same_species or not correction.protein)
    )
