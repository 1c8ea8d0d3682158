"""Whose gene a corpus's NCBI Gene ID is."""

import re
from pathlib import Path

from extraction.corpora.tables import lines_of
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import BY_TAXON

# NCBI numbered these genomes in blocks, and no table at hand lists all their genes.
_BLOCKS = {
    3702: range(814_600, 844_500),
    4896: range(2_538_400, 2_543_800),
    6239: range(171_500, 192_200),
}
_GENE = re.compile(r"(\d+)(?:\(Tax:(\d+)\))?")


class GeneTaxa:
    def __init__(self, data: Path, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._taxa = {
            cells[1]: int(cells[0])
            for table in sorted((data / "genes").glob("*.gene_info.*"))
            for line in lines_of(table)
            if (cells := line.split("\t", 2))[0].isdigit()
        }
        # The organisms that cannot have a gene which `of` does not know.
        self.complete = {BY_TAXON[taxon].taxon for taxon in set(self._taxa.values()) & {*BY_TAXON}}

    def of(self, gene: str) -> int | None:
        """`gene` is "7157" or "12506(Tax:10090)"."""
        if not (match := _GENE.fullmatch(gene)):
            return None
        number, said = match.groups()
        protein = self._lexicon.with_ncbi_gene(number)
        in_block = next((one for one, block in _BLOCKS.items() if int(number) in block), None)
        taxon = (protein and protein.taxon) or self._taxa.get(number) or int(said or 0) or in_block
        return BY_TAXON[taxon].taxon if taxon in BY_TAXON else taxon


def gene_id(gene: str) -> str:
    return gene.partition("(")[0]
