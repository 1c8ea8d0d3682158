"""Rows of gene tables, and how the rows of several tables are joined into one gene each."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from enum import IntFlag, auto
from typing import NamedTuple

from extraction.proteins.identity import Protein, name_key
from extraction.proteins.variants import unordered_key


class Source(IntFlag):
    """Who gives a protein a name."""

    SYMBOL = auto()
    NAME = auto()
    ALIAS = auto()
    PREVIOUS = auto()
    DESIGNATION = auto()  # NCBI's other designations and, for human genes, its further aliases
    UNIPROT = auto()
    MESH = auto()
    FAMPLEX = auto()
    FAMILY_SYMBOL = auto()
    GO = auto()
    DEFINED = auto()  # by abstracts, as "long form (SHORT)"


class Gene(NamedTuple):
    """A row of a gene table."""

    protein: Protein
    aliases: Sequence[str] = ()
    previous: Sequence[str] = ()
    designations: Sequence[str] = ()
    protein_names: Sequence[str] = ()

    def names(self) -> Iterator[tuple[str, Source]]:
        listed = (
            (Source.SYMBOL, [self.protein.symbol]),
            (Source.NAME, [self.protein.name, self.protein.name.partition(" (")[0]]),
            (Source.ALIAS, self.aliases),
            (Source.PREVIOUS, self.previous),
            (Source.DESIGNATION, self.designations),
            (Source.UNIPROT, self.protein_names),
        )
        return ((name, source) for source, names in listed for name in names if name)

    def joined(self, other: "Gene") -> "Gene":
        """With the names of both, and `other`'s identifiers where this one has none."""
        lacking = {
            field: getattr(other.protein, field)
            for field, value in asdict(self.protein).items()
            if not value
        }
        is_renamed = other.protein.symbol != self.protein.symbol
        return Gene(
            replace(self.protein, **lacking),
            [*self.aliases, *other.aliases, *[other.protein.symbol] * is_renamed],
            [*self.previous, *other.previous],
            [*self.designations, *other.designations],
            [*self.protein_names, *other.protein_names],
        )


class GenePool:
    """The genes of one organism. Rows that share an identifier, or else a symbol, are one gene."""

    def __init__(self) -> None:
        self.genes: dict[str, Gene] = {}
        self._keys: dict[str, str] = {}  # by identifier or symbol

    def find(self, protein: Protein) -> Gene | None:
        handles = (protein.key, protein.ncbi_gene, protein.uniprot, _handle(protein.symbol))
        genes = (self.genes[self._keys[handle]] for handle in handles if handle in self._keys)
        return next((one for one in genes if could_be_same(one.protein, protein)), None)

    def add(self, gene: Gene) -> None:
        known = self.find(gene.protein)
        self.put(known.joined(gene) if known else gene)

    def put(self, gene: Gene) -> None:
        protein = gene.protein
        self.genes[protein.key] = gene
        for handle in (protein.key, protein.ncbi_gene, protein.uniprot, _handle(protein.symbol)):
            if handle:
                self._keys.setdefault(handle, protein.key)


def could_be_same(one: Protein, other: Protein) -> bool:
    """Not if one database tells them apart. A gene may have several UniProt entries."""
    if one.key == other.key:
        return True
    database = one.key.partition(":")[0]
    if database not in ("UniProt", "gene") and other.key.startswith(f"{database}:"):
        return False
    return not (one.ncbi_gene and other.ncbi_gene) or one.ncbi_gene == other.ncbi_gene


def index_keys(name: str) -> list[str]:
    keys = name_key(name), unordered_key(name)
    return [key for key in keys if len(key) > 1 and not key.isdigit()]


def _handle(symbol: str) -> str:
    return f"symbol {symbol}"  # as spelt: the fly's "Dl" is not "dl"
