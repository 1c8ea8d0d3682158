"""Reads HGNC's downloads, and simple tables of another organism's genes."""

import csv
import io
import re
from collections.abc import Iterator

from extraction.errors import UserError
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Gene
from extraction.proteins.organisms import HUMAN, Organism

# Headings, without case, punctuation or "(supplied by …)", of both HGNC layouts and plain tables.
_HEADINGS = {
    "hgnc": "hgncid",
    "symbol": "symbol approvedsymbol genesymbol gene genename genenamesprimary",
    "name": "name approvedname description proteinname proteinnames",
    "aliases": "aliassymbol aliassymbols aliasname aliasnames alias aliases synonym synonyms "
    "genenamessynonym",
    "previous": "prevsymbol previoussymbols prevname previousname",
    "ncbi_gene": "entrezid ncbigeneid ncbigene geneid",
    "uniprot": "uniprotids uniprotid uniprot entry",
    "status": "status",
    "locus_type": "locustype",
    "mouse": "mgdid mousegenomedatabaseid",
    "rat": "rgdid ratgenomedatabaseid",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_PROTEIN_CODING = ("gene with protein product", "complex locus constituent", "")
_TITLE_LINES = 20
_ACCESSION = re.compile(r"[A-Z][0-9][A-Z0-9]{3}[0-9]([A-Z][A-Z0-9]{2}[0-9])?")
_SPREADSHEET_DATE = re.compile(r"\d{1,2}-[A-Z][a-z]{2}|\d{4}-\d\d-\d\d.*|\d+/\d+/\d+")
_THOUSANDS = re.compile(r"\d{1,3}([,. ]\d{3})+")
Row = dict[str, str]


def read_genes(text: str, organism: Organism = HUMAN) -> list[Gene]:
    """Human genes must come from HGNC, so that they keep the keys that relations use."""
    genes = [gene_of(row, organism) for row in coding_rows(text)]
    if not genes:
        raise UserError("The table has no protein-coding gene.")
    return genes


def coding_rows(text: str) -> Iterator[Row]:
    for row in _rows(text):
        is_approved = row.get("status", "").lower() in ("approved", "")
        if row.get("symbol", "").lower() in ("total", "sum"):
            continue
        if is_approved and row.get("locus_type", "").lower() in _PROTEIN_CODING:
            yield row


def gene_of(row: Row, organism: Organism = HUMAN) -> Gene:
    symbol, where = row.get("symbol", ""), f"Line {row['line']}"
    if not name_key(symbol):
        raise UserError(f"{where} has no symbol.")
    if _SPREADSHEET_DATE.fullmatch(symbol):
        raise UserError(f"{where}: the symbol {symbol!r} is a date. A spreadsheet has changed it.")
    if ("hgnc" in row) != (organism == HUMAN):
        raise UserError(
            "This is HGNC's table of human genes, not one of another organism."
            if "hgnc" in row
            else "The table has no HGNC ID column. For another organism, give its name and taxon."
        )
    ncbi_gene = _only(row, "ncbi_gene", re.compile(r"[0-9]{1,10}"), "an NCBI Gene ID")
    uniprot = _only(row, "uniprot", _ACCESSION, "a UniProt accession")
    if organism == HUMAN:
        if not (number := _only(row, "hgnc", re.compile(r"(HGNC:)?[0-9]+"), "an HGNC ID")):
            raise UserError(f"{where} has no HGNC ID.")
        key = f"HGNC:{number.removeprefix('HGNC:')}"
    else:
        key = f"NCBIGene:{ncbi_gene}" if ncbi_gene else f"gene:{symbol[:200]}@{organism.taxon}"
    name = row.get("name", "")
    protein = Protein(key, symbol, name, ncbi_gene, uniprot, organism.name, organism.taxon)
    return Gene(protein, listed(row.get("aliases", "")), listed(row.get("previous", "")))


def listed(cell: str) -> list[str]:
    """A comma separates only where nothing else does: names may hold one."""
    items = (item for part in cell.split("\t") for item in _split(part))
    return [name for item in items if (name := item.strip(' "')) not in ("", "-")]


def _split(cell: str) -> list[str]:
    return re.split(r"[|;]" if re.search(r"[|;]", cell) else r'",' if '"' in cell else ",", cell)


def _only(row: Row, field: str, shape: re.Pattern[str], what: str) -> str:
    """Empty for a locus with several products, which has no one identifier."""
    cell = row.get(field, "").upper()
    cell = re.sub("[,. ]", "", cell) if _THOUSANDS.fullmatch(cell) else cell
    values = {value.removesuffix(".0") for value in listed(cell)} - {"NA", "N/A", "#N/A", "NAN"}
    if wrong := [value for value in values if not shape.fullmatch(value)]:
        raise UserError(f"Line {row['line']}: {wrong[0][:40]!r} is not {what}.")
    return values.pop() if len(values) == 1 else ""


def _rows(text: str) -> Iterator[Row]:
    """Columns of one field, such as alias symbols and alias names, are joined by a tab."""
    file = io.StringIO(text.replace("\0", ""), newline=None)
    first_line, separator, fields = _header(file)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(fields) :])):
                raise UserError(f"Line {first_line + reader.line_num} has too many cells.")
            if any(map(str.strip, cells)):
                row = {"line": str(first_line + reader.line_num)}
                for field, cell in zip(fields, [*cells, *[""] * len(fields)], strict=False):
                    row[field] = f"{row.get(field, '')}\t{' '.join(cell.split())}".strip()
                yield row
    except csv.Error as error:
        raise UserError(f"Line {first_line + reader.line_num}: {error}.") from None


def _header(file: io.StringIO) -> tuple[int, str, list[str]]:
    for number in range(1, _TITLE_LINES):
        line = re.sub(r"\(supplied by \w+\)", "", file.readline().lower())
        for separator in "\t,;":
            cells = [re.sub("[^a-z]", "", cell) for cell in line.split(separator)]
            if "symbol" in cells or "genesymbol" in cells or "approvedsymbol" in cells:
                cells = ["name" if cell in ("gene", "genename") else cell for cell in cells]
            fields = [_FIELDS.get(cell, "") for cell in cells]
            if fields.count("symbol") == 1 and len(fields) > 1:
                return number, separator, fields
    raise UserError("No header line has a `symbol` column beside at least one other.")
