"""Which protein of the lexicon an interactor is."""

from curation.known.rows import Interactor
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import BY_TAXON


def proteins_of(interactor: Interactor, lexicon: Lexicon) -> list[Protein]:
    """By an identifier, or else by the official symbol in the same species. Never by a synonym.

    Several where genes share one product, as those of calmodulin or the histones may.
    """
    for database, value in interactor.identifiers:
        if found := _identified(database, value, lexicon):
            return found
    # Databases name the sequenced strain where abstracts name the species.
    species = BY_TAXON.get(interactor.taxon)
    taxon = species.taxon if species else interactor.taxon
    for symbol in interactor.symbols if taxon else ():
        if found := lexicon.with_symbol(symbol, taxon):
            return found
    return []


def _identified(database: str, value: str, lexicon: Lexicon) -> list[Protein]:
    if database not in ("uniprot", "ncbi_gene"):
        return list(filter(None, [lexicon.protein(f"{database}:{value}")]))
    # An isoform or a chain, such as P04637-2, counts as its protein. Viral chains are their own.
    accession = value.upper()
    return lexicon.with_accession(accession) or lexicon.with_accession(accession.partition("-")[0])
