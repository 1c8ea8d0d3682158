"""Carries out a curator's choice of organism for a whole paper, by correcting its names."""

from collections.abc import Collection

from curation.evidence.relations import stored_proteins
from curation.models.proteins import Correction, OrganismChoice
from curation.models.relations import CURRENT, Evidence
from curation.queries.papers import corrections_for, tagged_names
from curation.queries.proteins import current_lexicon
from extraction.proteins.identity import Protein, name_key, unidentified
from extraction.proteins.lookup import in_organism


def standing_choices(paper_ids: Collection[int]) -> list[OrganismChoice]:
    """Each paper's latest."""
    choices = OrganismChoice.objects.filter(paper__in=paper_ids, undone=None)
    return list(choices.order_by("paper", "-id").distinct("paper"))


def carry_out(choice: OrganismChoice) -> None:
    """Call with the lock to change corrections. It moves no evidence.

    A name keeps its meaning if a curator has corrected it in this paper, or if the paper states
    another species for it and this organism has no such gene, as with a virus in its host.
    """
    lexicon, names = current_lexicon(), _names(choice.paper_id)
    for spelling in choice.corrections.values_list("spelling", flat=True):
        names.pop(spelling, None)
    keys = {spelling: key for spelling, (_, key, _) in names.items()}
    corrections = corrections_for(choice.paper, keys, by_name_only=True)
    organism, changes = lexicon.organism(choice.taxon), list[tuple[str, Protein, Protein]]()
    for spelling, (name, key, is_stated) in names.items():
        found, symbol = lexicon.protein(key) or unidentified(name), name
        if correction := corrections.get(spelling):
            if not (correction.is_everywhere and correction.protein):
                continue
            symbol, key = correction.protein.symbol, correction.protein.key
            if correction.protein.taxon == organism.taxon and not lexicon.protein(key):
                continue
        meant = in_organism(lexicon, symbol, key, organism)
        if meant.taxon and (meant.is_identified or not (is_stated and found.is_identified)):
            changes.append((name, found, meant))
    stored = stored_proteins(protein for _, *both in changes for protein in both)
    Correction.objects.bulk_create(
        Correction(
            user_id=choice.user_id,
            paper_id=choice.paper_id,
            organism_choice=choice,
            name=name,
            spelling=name_key(name),
            is_everywhere=False,
            found=stored[found.key],
            protein=stored[meant.key],
        )
        for name, found, meant in changes
    )


def _names(paper_id: int) -> dict[str, tuple[str, str, bool]]:
    """Each spelling's name, its protein's key, and whether the species is stated."""
    evidence = Evidence.objects.filter(CURRENT, paper=paper_id)
    names = [(one.name, one.key, one.is_species_stated) for one in tagged_names(paper_id)]
    for side in "ab":  # judged ones may be of an earlier revision or release
        names += evidence.values_list(
            f"{side}_name", f"{side}_found__key", f"{side}_is_species_stated"
        )
    return {name_key(one[0]): one for one in reversed(names)}
