"""The rows of MITAB 2.5 to 2.8."""

import re
from functools import lru_cache

from curation.known.rows import BadRow, Interactor, Layout, Row, Unused
from extraction.proteins.databases import DATABASES

_IDENTIFIER_CELL = re.compile(r'[ "]*([\w/|-][\w/| -]{0,60}:\S|-[ "]*$)')
_TAXON_CELL = re.compile(r'[ "]*(taxid:|-?[ "]*$)', re.I)
_TAXON = re.compile(r"taxid:\"*([0-9]{1,9})", re.I)
_GENETIC = re.compile(r"genetic|synthetic|phenotypic|dosage", re.I)
_OTHER_MOLECULE = re.compile(r"nucleic acid|[dr]na\b|\bgene\b|small molecule", re.I)
_FIELD = re.compile(r'"*([^:"]+):"*([^"(]*)"*(?:\((.*)\))?"*')
_DATABASES = {
    **{name: prefix for prefix, one in DATABASES.items() for name in (one.mitab, prefix.lower())},
    **dict.fromkeys(("uniprotkb", "uniprot", "uniprot/swiss-prot"), "uniprot"),
    **dict.fromkeys(("entrez gene/locuslink", "entrezgene/locuslink", "ncbigene"), "ncbi_gene"),
}


def mitab_layout(first: list[str]) -> Layout | None:
    """From its first row, as it need have no header."""
    if len(first) > 1 and all(_IDENTIFIER_CELL.match(cell) for cell in first[:2]):
        return Layout(_row, 15 if len(first) < 36 else 36)
    return None


def _row(cells: list[str]) -> Row:
    if not (_TAXON_CELL.match(cells[9]) and _TAXON_CELL.match(cells[10])):
        raise BadRow("columns 10 and 11 are not taxa. MITAB's columns must keep their order.")
    if len(cells) > 35 and "true" in cells[35].lower():
        return Unused.NEGATIVE
    if "MI:0254" in cells[6] or _GENETIC.search(cells[11]):
        return Unused.GENETIC
    if _OTHER_MOLECULE.search(" ".join(cells[20:22])):
        return Unused.NOT_PROTEINS
    sides = [side for side in (0, 1) if cells[side].strip() != "-"] or [0]  # or it binds itself
    interactors = [_interactor(*cells[side:6:2], cells[9 + side]) for side in sides]
    return interactors[0], interactors[-1]


@lru_cache(maxsize=50_000)
def _interactor(unique: str, alternatives: str, aliases: str, taxon: str) -> Interactor:
    identifiers, symbols = [], []
    for text in f"{unique}|{alternatives}".split("|"):
        if (field := _FIELD.fullmatch(text.strip())) and field[1].lower() in _DATABASES:
            database = _DATABASES[field[1].lower()]
            # BioGRID gives the official symbol as if it were a gene's number.
            if database == "ncbi_gene" and not field[2].isdecimal():
                symbols.append(field[2])
            else:
                identifiers.append((database, field[2].removeprefix(f"{database}:")))
    for text in f"{alternatives}|{aliases}".split("|"):
        if (field := _FIELD.fullmatch(text.strip())) and field[3] == "gene name":
            symbols.append(field[2])
    number = _TAXON.search(taxon)
    return Interactor(int(number[1]) if number else 0, tuple(identifiers), tuple(symbols))
