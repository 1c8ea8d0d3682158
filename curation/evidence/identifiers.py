"""Gives judged names the identifiers that they lacked. Their votes go with them."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q

from curation.evidence.meanings import Meanings
from curation.evidence.relations import refile, stored_proteins, with_proteins
from curation.models.proteins import Correction, Protein
from curation.models.relations import CURATOR, CURRENT, Evidence
from curation.models.votes import VotedSentence
from curation.queries.corrections import spelt
from extraction.proteins import identity
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lookup import in_organism

if TYPE_CHECKING:
    from extraction.proteins.grounding import Mention

IS_JUDGED = Exists(VotedSentence.objects.filter(evidence=OuterRef("id")))
_UNIDENTIFIED = "name:"


def identify_found_names(mentions: Mapping[int, Sequence["Mention"]]) -> None:
    """By what the pipeline now reads in each of these papers."""
    judged = Evidence.objects.filter(CURRENT, IS_JUDGED, paper__in=mentions).exclude(tier=CURATOR)
    rows = with_proteins(judged)
    meanings, changed = Meanings(rows), []
    for row in rows:
        read = {side: _reading(row, side, mentions[row.paper_id]) for side in "ab"}
        before = row.a_found, row.b_found
        gains = {side: one for side, one in _gains(row, read) if _is_as_found(row, side, meanings)}
        for side, protein in gains.items():
            _identify(row, side, protein)
        if before != (row.a_found, row.b_found):
            proteins = {meanings.present(row, side).protein for side in "ab"}
            if len(proteins) == len(set(before)) and all(
                _is_as_found(row, side, meanings) for side in gains
            ):
                changed.append(row)
    _save(changed)


def identify_chosen_names(before: Lexicon | Set[int], after: Lexicon) -> None:
    """Those that curators left without an identifier because the lexicon had none to offer.

    Of an earlier release's lexicon, only the taxa that it covered are known.
    """

    def gained(name: Protein) -> identity.Protein | None:
        if name.is_identified or not (organism := after.all_organisms.get(name.taxon)):
            return None
        if isinstance(before, Lexicon):
            was_offered = in_organism(before, name.symbol, "", organism).is_identified
        else:
            was_offered = name.taxon in before
        new = in_organism(after, name.symbol, "", organism)
        return new if new.is_identified and not was_offered else None

    corrections = Correction.objects.filter(undone_by=None, protein__key__startswith=_UNIDENTIFIED)
    for correction in corrections.select_related("protein"):
        if correction.protein and (protein := gained(correction.protein)):
            correction.protein = stored_proteins([protein])[protein.key]
            correction.save(update_fields=["protein"])
            refile(spelt(correction.spelling))
    unidentified = Q(a_found__key__startswith=_UNIDENTIFIED) | Q(
        b_found__key__startswith=_UNIDENTIFIED
    )
    added = with_proteins(Evidence.objects.filter(CURRENT, unidentified, tier=CURATOR))
    of_one_protein = {row for row in added if row.a_found == row.b_found}
    for row in added:
        for side in "ab":
            if protein := gained(getattr(row, f"{side}_found")):
                _identify(row, side, protein)
    _save([row for row in added if row.a_found != row.b_found or row in of_one_protein])


def _is_as_found(row: Evidence, side: str, meanings: Meanings) -> bool:
    return not meanings.present(row, side).correction


def _reading(row: Evidence, side: str, mentions: Sequence["Mention"]) -> identity.Protein | None:
    """None unless the paper leaves no doubt."""
    spelling, taxon = getattr(row, f"{side}_spelling"), getattr(row, f"{side}_found").taxon
    proteins = {one.protein for one in mentions if name_key(one.name) == spelling}
    proteins = {one for one in proteins if one.taxon == taxon} or proteins
    return proteins.pop() if len(proteins) == 1 else None


def _gains(
    row: Evidence, read: Mapping[str, identity.Protein | None]
) -> Iterator[tuple[str, identity.Protein]]:
    """An assumed species gives way too, but only if the whole pair is then as the pipeline says."""
    names = {side: _judged_name(row, side) for side in "ab"}
    is_as_read = all(
        protein and (names[side] or protein.key == getattr(row, f"{side}_found").key)
        for side, protein in read.items()
    )
    for side, protein in read.items():
        if (name := names[side]) and protein and (protein.is_identified or protein.key == name.key):
            is_assumed = not getattr(row, f"{side}_is_species_stated")
            if protein.taxon in (name.taxon, 0) or (is_assumed and is_as_read):
                yield side, protein


def _judged_name(row: Evidence, side: str) -> Protein | None:
    """The unidentified name, until a vote has been cast on the identifier that it gained."""
    found, was = getattr(row, f"{side}_found"), getattr(row, f"{side}_was")
    if not was:
        return None if found.is_identified else found
    is_seen = row.voted.filter(Q(vote__relation__a=found) | Q(vote__relation__b=found)).exists()
    return None if is_seen else was


def _identify(row: Evidence, side: str, protein: identity.Protein) -> None:
    name = getattr(row, f"{side}_was") or getattr(row, f"{side}_found")
    setattr(row, f"{side}_found", stored_proteins([protein])[protein.key])
    setattr(row, f"{side}_was", name if protein.is_identified else None)


def _save(rows: list[Evidence]) -> None:
    if rows:
        Evidence.objects.bulk_update(rows, ["a_found", "b_found", "a_was", "b_was"])
        refile(Evidence.objects.filter(id__in=[row.id for row in rows]))
