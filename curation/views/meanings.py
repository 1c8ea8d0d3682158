"""The choice of what a name means, in the forms that correct a protein or add a pair."""

from curation.queries.proteins import current_lexicon
from extraction.errors import UserError
from extraction.proteins.identity import Protein, unidentified
from extraction.proteins.lookup import typed_protein
from extraction.proteins.organisms import HUMAN, Organism
from extraction.proteins.search import search_lexicon
from extraction.proteins.variants import without_organism

_ACCESSION = "accession:"


def organisms() -> list[Organism]:
    by_name = {one.name: one for one in current_lexicon().organisms}
    return sorted(by_name.values(), key=lambda one: one.name.lower())


def organism_with(taxon: int | None) -> Organism | None:
    return next((one for one in organisms() if one.taxon == taxon), None)


def meanings_of(search: str, taxon: int | None) -> dict[str, object]:
    """What a form offers. An accession that the lexicon lacks can be chosen too."""
    lexicon = current_lexicon()
    proteins = search_lexicon(lexicon, search, taxon=taxon or 0) if search else []
    try:
        is_new = not lexicon.protein(typed_protein(lexicon, search, search, HUMAN).key)
    except UserError:
        is_new = False
    return {"search": search, "results": proteins, "accession": is_new and f"{_ACCESSION}{search}"}


def chosen_protein(name: str, key: str, taxon: int | None) -> Protein:
    """`key` is a protein's, or "unidentified", or a typed accession as `meanings_of` offers it."""
    if key == "unidentified" or key.startswith(_ACCESSION):
        if not (organism := organism_with(taxon)):
            raise UserError(f"Choose the organism of “{name}”.")
        if key == "unidentified":
            return unidentified(without_organism(name), organism)
        return typed_protein(current_lexicon(), key.removeprefix(_ACCESSION), name, organism)
    if protein := current_lexicon().protein(key):
        return protein
    raise UserError(f"Choose what “{name}” means.")
