"""Reads a table of genes line by line, into rows whose fields are the same for every layout."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from extraction.errors import UserError

# Headings, without case, punctuation or "(supplied by …)", of HGNC's two layouts, NCBI's
# gene_info, UniProt's old and new sites, and plain tables.
_HEADINGS = {
    "hgnc": "hgncid",
    "symbol": "symbol approvedsymbol genesymbol gene genename genenamesprimary",
    "gene_names": "genenames",
    "name": "name approvedname description proteinname",
    "protein_names": "proteinnames",
    "aliases": "aliassymbol aliassymbols aliasname aliasnames alias aliases synonym synonyms",
    "spaced_aliases": "genenamessynonym genenamesorderedlocus genenamesorf locustag",
    "previous": "prevsymbol previoussymbols prevname previousname",
    "designations": "otherdesignations",
    "ncbi_gene": "entrezid ncbigeneid ncbigene geneid crossreferencegeneid",
    "uniprot": "uniprotids uniprotid uniprot",
    "entry": "entry",
    "entry_name": "entryname",
    "references": "dbxrefs",
    "status": "status reviewed",
    "locus_type": "locustype typeofgene",
    "taxon": "taxid organismid",
    "organism": "organism",
    "mouse": "mgdid mousegenomedatabaseid",
    "rat": "rgdid ratgenomedatabaseid",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_TITLE_LINES = 20
# The first gene_info files had one comment in place of a header.
_OLD_GENE_INFO = re.compile(r"#format: (tax_id[^(]*).*", re.DOTALL)
Row = dict[str, str]


def table_rows(lines: Iterable[str]) -> Iterator[Row]:
    """Columns of one field, such as alias symbols and alias names, are joined by a tab."""
    rest = (line.replace("\0", "") for line in lines)
    first_line, separator, fields = _header(rest)
    # The databases' own downloads never quote, and some of their names start with a quotation mark.
    is_download = separator == "\t" and ("references" in fields or "entry" in fields)
    quote = None if is_download else '"'
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, quotechar=quote)
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(fields) :])):
                raise UserError(f"Line {first_line + reader.line_num} has too many cells.")
            if any(map(str.strip, cells)):
                row = {"line": str(first_line + reader.line_num)}
                for field, cell in zip(fields, [*cells, *[""] * len(fields)], strict=False):
                    if field:
                        cell = " ".join((cell.strip(' "') if is_download else cell).split())
                        row[field] = f"{row.get(field, '')}\t{'' if cell == '-' else cell}".strip()
                yield row
    except csv.Error as error:
        raise UserError(f"Line {first_line + reader.line_num}: {error}.") from None


def listed(cell: str) -> list[str]:
    """A comma separates only where nothing else does: names may hold one."""
    items = (item for part in cell.split("\t") for item in _split(part))
    return [name for item in items if (name := item.strip(' "')) not in ("", "-")]


def _split(cell: str) -> list[str]:
    return re.split(r"[|;]" if re.search(r"[|;]", cell) else r'",' if '"' in cell else ",", cell)


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _TITLE_LINES), 1):
        line = re.sub(r"\(supplied by \w+\)", "", line.lower())
        if old := _OLD_GENE_INFO.fullmatch(line):
            line = "\t".join(old[1].split())
        for separator in "\t,;":
            cells = [re.sub("[^a-z]", "", cell) for cell in line.split(separator)]
            if "symbol" in cells or "genesymbol" in cells or "approvedsymbol" in cells:
                cells = ["name" if cell in ("gene", "genename") else cell for cell in cells]
            fields = [_FIELDS.get(cell, "") for cell in cells]
            is_uniprot = "entry" in fields and {"gene_names", "protein_names"} & set(fields)
            if (fields.count("symbol") == 1 and len(fields) > 1) or is_uniprot:
                return number, separator, fields
    raise UserError(
        "No header line has a `symbol` column beside at least one other, "
        "or UniProt's `Entry` beside gene or protein names."
    )
