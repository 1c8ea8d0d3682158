"""Reads the genes of HGNC's, NCBI's and UniProt's downloads, and of simple tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum

from extraction.errors import UserError
from extraction.proteins.genes import Gene
from extraction.proteins.identity import NCBI_GENE, UNIPROT, Protein, name_key
from extraction.proteins.organisms import HUMAN, ORGANISMS, Organism, organism_of
from extraction.proteins.table_rows import Row, listed, table_rows

_PROTEIN_CODING = ("gene with protein product", "complex locus constituent", "protein-coding", "")
_IN_USE = ("approved", "reviewed", "unreviewed", "")
_SPREADSHEET_DATE = re.compile(r"\d{1,2}-[A-Z][a-z]{2}|\d{4}-\d\d-\d\d.*|\d+/\d+/\d+")
_THOUSANDS = re.compile(r"\d{1,3}([,. ]\d{3})+")
_HGNC = re.compile(r"(HGNC:)?[0-9]+")
# The organisms' own databases, as gene_info refers to them, and the start of their keys.
_DATABASES = {
    "hgnc": "HGNC",
    "mgi": "MGI",
    "rgd": "RGD",
    "sgd": "SGD",
    "pombase": "PomBase",
    "flybase": "FlyBase",
    "wormbase": "WormBase",
    "tair": "TAIR",
    "araport": "TAIR",
    "zfin": "ZFIN",
    "ecocyc": "EcoCyc",
}
# "Carbonic anhydrase 1 (EC 4.2.1.1) (Carbonate dehydratase I) [Cleaved into: …]"
_OTHER_NAME = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)(?= \(|$)")
_PARTS = re.compile(r" \[(Cleaved into|Includes):.*")
_NOT_A_NAME = re.compile(r"EC [\d.n-]+|Fragments?|Deleted\.?|Merged into .*|Demerged into .*")


class Skipped(StrEnum):
    NO_NAME = "without a name"
    NOT_CODING = "withdrawn or not protein-coding"
    OTHER_ORGANISM = "of another organism"


class GeneReader:
    """Yields genes as it reads lines. Afterwards, `organism` and `skipped` say what it found.

    Without an organism, it takes that of the first gene, from among the `known` ones.
    """

    def __init__(
        self,
        lines: Iterable[str],
        organism: Organism | None = None,
        known: Iterable[Organism] = ORGANISMS,
    ) -> None:
        self.organism = organism
        self.skipped = Counter[Skipped]()
        self._rows, self._known = table_rows(lines), tuple(known)
        self._organisms: dict[tuple[str, str, str], Organism | None] = {}

    def __iter__(self) -> Iterator[Gene]:
        is_empty = True
        unreviewed = []  # these come last, so that a gene takes its reviewed entry's accession
        for row in self._rows:
            if row.get("symbol", "").lower() in ("total", "sum"):
                continue
            if not is_coding(row):
                self.skipped[Skipped.NOT_CODING] += 1
            elif not (organism := self._owner(row)):
                self.skipped[Skipped.OTHER_ORGANISM] += 1
            elif not (gene := gene_of(row, organism)):
                self.skipped[Skipped.NO_NAME] += 1
            elif row.get("status", "").lower() == "unreviewed":
                unreviewed.append(gene)
            else:
                is_empty = False
                yield gene
        yield from unreviewed
        is_empty &= not unreviewed
        if is_empty and self.organism and self.skipped[Skipped.OTHER_ORGANISM]:
            other = next(filter(None, next(iter(self._organisms))))
            raise UserError(f"The table is of {other[:80]!r}, not of {self.organism.name}.")
        if is_empty:
            raise UserError("The table has no protein-coding gene.")

    def _owner(self, row: Row) -> Organism | None:
        """The table's organism, unless the row names another."""
        code = row.get("entry_name", "").rpartition("_")[2]
        said = row.get("taxon", ""), row.get("organism", ""), code
        if "hgnc" in row:
            if (organism := self.organism or HUMAN) != HUMAN:
                raise UserError("This is HGNC's table of human genes, not one of another organism.")
        elif not any(said):
            if not self.organism or (self.organism == HUMAN and "entry" not in row):
                raise UserError(
                    "The table has no HGNC ID column, and does not say whose genes it holds. "
                    "Give the organism's name and taxon."
                )
            organism = self.organism
        else:
            if said not in self._organisms:
                self._organisms[said] = self._organism_said(*said)
            if not (named := self._organisms[said]) or named != (self.organism or named):
                return None
            organism = named
        self.organism = organism
        return organism

    def _organism_said(self, taxon: str, name: str, code: str) -> Organism | None:
        """One that cannot be recognised is taken for a new table's organism, or its strain."""
        species = name.partition(" (")[0]
        for one in (*filter(None, [self.organism]), *self._known):
            if taxon.isdigit() and int(taxon) in (one.taxon, *one.strains):
                return one
            if not taxon and (code in one.swissprot or _is_called(one, species)):
                return one
        if self.organism:
            is_first = not any(self._organisms.values())
            return self.organism if is_first and self.organism != HUMAN else None
        return organism_of(species, int(taxon) if taxon.isdigit() else None, ())


def _is_called(organism: Organism, species: str) -> bool:
    return bool(species) and not {species, species.split()[-1]}.isdisjoint(organism.words)


def is_coding(row: Row) -> bool:
    is_in_use = row.get("status", "").lower() in _IN_USE
    return is_in_use and row.get("locus_type", "").lower() in _PROTEIN_CODING


def gene_of(row: Row, organism: Organism) -> Gene | None:
    """None for a row without a name."""
    spaced = re.split(r"[\s;]+", f"{row.get('gene_names', '')} {row.get('spaced_aliases', '')}")
    aliases = [*listed(row.get("aliases", "")), *filter(None, spaced)]
    protein_names = _protein_names(row.get("protein_names", ""))
    symbol = row.get("symbol", "")
    if "entry" in row:  # genes with one product share an entry: "HHT1; HHT2"
        symbol, *aliases = (
            [*filter(None, symbol.split("; ")), *aliases] or protein_names[:1] or [""]
        )
    if not name_key(symbol):
        return None
    if _SPREADSHEET_DATE.fullmatch(symbol):
        raise UserError(
            f"Line {row['line']}: the symbol {symbol!r} is a date. A spreadsheet has changed it."
        )
    ncbi_gene = _only(row, "ncbi_gene", NCBI_GENE, "an NCBI Gene ID")
    uniprot = _only(row, "entry" if "entry" in row else "uniprot", UNIPROT, "a UniProt accession")
    key = (
        _own_key(row)
        or (uniprot and "entry" in row and f"UniProt:{uniprot}")
        or (ncbi_gene and f"NCBIGene:{ncbi_gene}")
        or f"gene:{symbol[:200]}@{organism.taxon}"
    )
    name = row.get("name", "").replace("\t", " ") or next(iter(protein_names), "")
    return Gene(
        Protein(key, symbol, name, ncbi_gene, uniprot, organism.name, organism.taxon),
        aliases,
        listed(row.get("previous", "")),
        list(filter(None, row.get("designations", "").split("|"))),
        protein_names,
    )


def _own_key(row: Row) -> str:
    """The ID in the organism's own database."""
    if "hgnc" in row:
        if not (number := _only(row, "hgnc", _HGNC, "an HGNC ID")):
            raise UserError(f"Line {row['line']} has no HGNC ID.")
        return f"HGNC:{number.removeprefix('HGNC:')}"
    for reference in listed(row.get("references", "")):
        if database := _DATABASES.get(reference.partition(":")[0].lower()):
            return f"{database}:{reference.rpartition(':')[2]}"
    return ""


def _protein_names(cell: str) -> list[str]:
    cell = _PARTS.sub("", cell)
    names = [_OTHER_NAME.sub("", cell), *_OTHER_NAME.findall(cell)]
    return [name for name in names if name and not _NOT_A_NAME.fullmatch(name)]


def _only(row: Row, field: str, shape: re.Pattern[str], what: str) -> str:
    """Empty for a locus with several products, which has no one identifier."""
    cell = row.get(field, "").upper()
    cell = re.sub("[,. ]", "", cell) if _THOUSANDS.fullmatch(cell) else cell
    values = {value.removesuffix(".0") for value in listed(cell)} - {"NA", "N/A", "#N/A", "NAN"}
    if wrong := [value for value in values if not shape.fullmatch(value)]:
        raise UserError(f"Line {row['line']}: {wrong[0][:40]!r} is not {what}.")
    return values.pop() if len(values) == 1 else ""
