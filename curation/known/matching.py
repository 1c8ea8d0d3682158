"""Which protein of the lexicon an interactor is."""

from collections import defaultdict
from functools import lru_cache

from curation.known.rows import Interactor
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import RODENTS, Lexicon

# Databases name the sequenced strain where abstracts name the species.
_SPECIES_OF_STRAIN = {559292: 4932, 284812: 4896, 83333: 562, 316407: 562, 511145: 562}


class Matcher:
    """By an identifier, or else by the official symbol in the same species. Never by a synonym."""

    def __init__(self, lexicon: Lexicon) -> None:
        own = [protein for _, protein in lexicon.descriptions]
        rodent = (lexicon.orthologue(protein, taxon) for protein in own for taxon in RODENTS)
        self._index: dict[tuple[str | int, str], list[Protein]] = defaultdict(list)
        for protein in (*own, *filter(None, rodent)):
            source, _, accession = protein.key.partition(":")
            for database, value in (
                (source, accession),
                ("ncbi_gene", protein.ncbi_gene),
                ("uniprot", protein.uniprot),
                (protein.taxon, protein.symbol.lower() if protein.taxon else ""),
            ):
                if value and protein not in self._index[database, value]:
                    self._index[database, value].append(protein)

    def proteins(self, interactor: Interactor) -> list[Protein]:
        """Several where genes share one product, as those of calmodulin or the histones may."""
        for database, value in interactor.identifiers:
            # An isoform or a chain, such as P04637-2, counts as its protein.
            accession = value.partition("-")[0].upper() if database == "uniprot" else value
            if found := self._index.get((database, accession)):
                return found
        for taxon in (interactor.taxon, _SPECIES_OF_STRAIN.get(interactor.taxon, 0)):
            for symbol in interactor.symbols:
                if found := self._index.get((taxon, symbol.lower())):
                    return found
        return []


matcher_for = lru_cache(maxsize=1)(Matcher)
