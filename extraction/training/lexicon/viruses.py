"""The proteins of each bundled virus, from its reference strain."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from extraction.corpora.tables import lines_of, table_of
from extraction.proteins.genes import Gene
from extraction.proteins.lists import items, read_list
from extraction.proteins.organisms import ORGANISMS, Group, Organism
from extraction.training.lexicon.genes import SwissProt, protein_of

# "P04578" is named "ENV_HV1H2", and its chain "P04578-PRO_…" "Surface protein gp120(ENV_HV1H2)".
_ENTRY_NAME = re.compile(r"(?:(?P<chain>.+)\()?(?P<mnemonic>\w+)_(?P<code>\w+)\)?")
_FASTA_TITLE = re.compile(r">sp\|(\S+)\|(\w+)_(\w+) (.+) OS=.* GN=(\S+)")
_SYMBOL = re.compile(
    r"(?<!\S)(?![DR]NA|E3 ub|ER |.*-like)([A-Za-z]+\d[\w.-]*|[A-Z]{2,}|(?<=^Protein )\w{3})(?!\S)"
)
_NON_STRUCTURAL = re.compile(r"^Non-structural protein (\d\w?)$")
_GENERIC = re.compile(r"(?i)^(probable|putative) | (glyco|poly)?protein$")


class _Entry(NamedTuple):
    accession: str
    code: str
    mnemonic: str
    symbols: list[str]
    name: str = ""
    ncbi_gene: str = ""


def viral_genes(folder: Path, swissprot: dict[str, list[SwissProt]]) -> dict[Organism, list[Gene]]:
    entries = [*_interactome(folder), *_fasta(folder)]
    for code, own in swissprot.items():
        entries += (_Entry(one.accession, code, one.mnemonic, [one.symbol]) for one in own)
    usual = {row["accession"]: items(row["names"]) for row in read_list("viral_names")}
    viruses = (one for one in ORGANISMS if one.group is Group.VIRUS and one.swissprot)
    return {virus: list(_genes(virus, entries, usual)) for virus in viruses}


def _genes(
    virus: Organism, entries: list[_Entry], usual: dict[str, tuple[str, ...]]
) -> Iterator[Gene]:
    """A later strain only gives the proteins that earlier ones lack."""
    accessions, taken = set(), set[str]()
    for code in virus.swissprot:
        earlier = set(taken)
        for entry in (one for one in entries if one.code == code):
            in_name = _SYMBOL.findall(entry.name)
            numbered = [f"NS{number}" for number in _NON_STRUCTURAL.findall(entry.name)]
            listed = [*in_name, *filter(None, entry.symbols), *numbered]
            symbols = [*usual.get(entry.accession, ()), *listed]
            symbol = next(iter(symbols), entry.name or entry.mnemonic)
            if entry.accession not in accessions and earlier.isdisjoint(
                {symbol, entry.name, entry.mnemonic}
            ):
                accessions.add(entry.accession)
                taken.update(filter(None, (symbol, entry.name, entry.mnemonic)))
                ids = {"ncbi_gene": entry.ncbi_gene, "uniprot": entry.accession}
                protein = protein_of(virus, f"UniProt:{entry.accession}", symbol, entry.name, **ids)
                names = [entry.mnemonic, _GENERIC.sub("", entry.name), f"{symbol} protein"]
                yield Gene(protein, symbols, protein_names=names)


def _interactome(folder: Path) -> Iterator[_Entry]:
    for accession, title, *_, symbols, name, ncbi_gene in table_of(
        folder / "virus-proteins.tsv.xz"
    ):
        match = _ENTRY_NAME.fullmatch(title)
        is_isoform = re.search(r"-\d", accession)
        if match and not is_isoform and not accession.startswith(match["mnemonic"]):
            known = ncbi_gene if ncbi_gene.isdigit() else ""
            if match["chain"]:  # its gene's names are the whole polyprotein's
                own = [symbols] * (name == match["chain"] and symbols != "NA")
                yield _Entry(accession, match["code"], "", own, match["chain"], known)
            else:
                own = symbols.split(";") * (symbols != "NA")
                yield _Entry(accession, match["code"], match["mnemonic"], own, name, known)


def _fasta(folder: Path) -> Iterator[_Entry]:
    for line in lines_of(folder / "uniprot-sars-cov-2.fasta.xz"):
        if match := _FASTA_TITLE.match(line):
            accession, mnemonic, code, name, symbol = match.groups()
            yield _Entry(accession.replace("#", "-"), code, mnemonic, [symbol], name)
