"""Compiles the lexicon from the HGNC table in the `indra` wheel and from the `famplex` wheel."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from extraction.proteins.lexicon import Lexicon, Protein, name_key

# Where one spelling fits several proteins, only those of the lowest rank keep it.
_SYMBOL, _CURATED, _NAME, _FAMILY_SYMBOL, _ALIAS = range(5)
# So few letters, or a molecular weight, have named many unrelated things.
_SHORT = re.compile(r"[a-z]{2,3}|[a-z]\d|g?p+\d+")
_Name = tuple[int, str, Protein]


def compile_lexicon(wheels: Path, out: Path) -> None:
    genes = list(_hgnc_names(next(wheels.glob("indra-*.whl"))))
    families = _famplex_names(next(wheels.glob("famplex-*.whl")), {gene for *_, gene in genes})
    ranked: dict[str, dict[int, set[Protein]]] = defaultdict(lambda: defaultdict(set))
    for rank, name, protein in [*genes, *families]:
        if len(key := name_key(name)) > 1 and not key.isdigit():
            ranked[key][rank].add(protein)
    meanings = {key: _meanings(ranks) for key, ranks in sorted(ranked.items())}
    proteins = sorted(set().union(*meanings.values()), key=lambda protein: protein.key)
    index = {protein: number for number, protein in enumerate(proteins)}
    names = {key: sorted(index[protein] for protein in meant) for key, meant in meanings.items()}
    doubtful = [
        key for key in names if min(ranked[key]) >= _FAMILY_SYMBOL and _SHORT.fullmatch(key)
    ]
    Lexicon(proteins, names, doubtful).save(out / "lexicon.json.gz")


def _meanings(ranks: dict[int, set[Protein]]) -> set[Protein]:
    """ "PDK1" is one gene's symbol and, FamPlex's curators found, usually means another."""
    rivals = {protein for protein in ranks.get(_CURATED, ()) if not protein.is_family}
    return ranks[min(ranks)] | rivals


def _hgnc_names(wheel: Path) -> Iterator[_Name]:
    for row in csv.DictReader(_lines(wheel, "/hgnc_entries.tsv"), delimiter="\t"):
        if (row["Status"], row["Locus type"]) != ("Approved", "gene with protein product"):
            continue
        accessions = row["UniProt ID(supplied by UniProt)"]
        gene = Protein(
            key=row["HGNC ID"],
            symbol=row["Approved symbol"],
            name=row["Approved name"],
            ncbi_gene=row["NCBI Gene ID(supplied by NCBI)"],
            # A locus with several products has no one accession.
            uniprot="" if "," in accessions else accessions,
        )
        yield _SYMBOL, gene.symbol, gene
        yield _NAME, gene.name, gene
        yield _NAME, re.sub(r" \(.*\)$", "", gene.name), gene
        for alias in f"{row['Alias symbols']}, {row['Previous symbols']}".split(", "):
            yield _ALIAS, alias, gene


def _famplex_names(wheel: Path, genes: set[Protein]) -> Iterator[_Name]:
    known = {("HGNC", gene.symbol): gene for gene in genes}
    known |= {("UP", gene.uniprot): gene for gene in genes if gene.uniprot}
    for entity in _lines(wheel, "/resources/entities.csv"):
        symbol = entity.replace("p14_3_3", "14-3-3").replace("_", " ")
        if not re.search("family|complex", symbol) and ("HGNC", symbol) in known:
            symbol += " family"
        known["FPLX", entity] = Protein(f"FPLX:{entity}", symbol, "protein family or complex")
        yield _FAMILY_SYMBOL, symbol, known["FPLX", entity]
    for name, source, identifier, *_ in csv.reader(_lines(wheel, "/resources/grounding_map.csv")):
        if protein := known.get((source, identifier)):
            yield _CURATED, name, protein


def _lines(wheel: Path, suffix: str) -> list[str]:
    with ZipFile(wheel) as archive:
        member = next(name for name in archive.namelist() if name.endswith(suffix))
        return archive.read(member).decode().splitlines()
