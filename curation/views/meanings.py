"""The choice of what a name means, in the forms that correct a protein or add a pair."""

from curation.queries.proteins import current_lexicon
from extraction.errors import UserError
from extraction.proteins.identity import Protein, unidentified
from extraction.proteins.organisms import Organism
from extraction.proteins.variants import without_organism


def organisms() -> list[Organism]:
    by_name = {one.name: one for one in current_lexicon().organisms}
    return sorted(by_name.values(), key=lambda one: one.name.lower())


def chosen_protein(name: str, key: str, taxon: int | None) -> Protein:
    """`key` is a protein's, or "unidentified"."""
    if key == "unidentified":
        if organism := next((one for one in organisms() if one.taxon == taxon), None):
            return unidentified(without_organism(name), organism)
        raise UserError(f"Choose the organism of “{name}”.")
    if protein := current_lexicon().protein(key):
        return protein
    raise UserError(f"Choose what “{name}” means.")
