"""The rows of a BioGRID TAB 2 or TAB 3 table, or of MITAB 2.5 to 2.8."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from extraction.errors import UserError

_MOST_LINES_ABOVE = 50


class Interactor(NamedTuple):
    taxon: int
    identifiers: tuple[tuple[str, str], ...]  # database and accession, the surest first
    symbols: tuple[str, ...]


class Unused(StrEnum):
    GENETIC = "genetic"
    NOT_PROTEINS = "with RNA, DNA or a small molecule"
    NEGATIVE = "negative"
    SELF = "of a protein with itself"
    UNMATCHED = "with a protein that is not in the lexicon"


class NotATable(UserError):
    """Archives hold other files too."""


class _BadRow(Exception):
    pass


Row = tuple[Interactor, Interactor] | Unused


class _Layout(NamedTuple):
    read: Callable[[list[str]], Row]
    width: int  # that every row must have


def read_rows(lines: Iterable[str]) -> Iterator[Row]:
    lines = iter(lines)
    start = list(islice(lines, _MOST_LINES_ABOVE))
    skipped, separator, layout = _layout(start)
    table = _table(chain(start[skipped:], lines), separator)
    number = skipped
    try:
        for cells in table:
            number += 1
            if not any(map(str.strip, cells)) or cells[0].lstrip("\ufeff ").startswith("#"):
                continue
            if len(cells) < layout.width:
                raise _BadRow("too few columns. Is the file cut off, or a cell broken over lines?")
            yield layout.read(cells)
    except csv.Error:
        raise UserError(f"Line {number + 1}: a stray quotation mark.") from None
    except _BadRow as error:
        raise UserError(f"Line {number}: {error}") from None


def _table(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "\t":  # quotation marks stay for now: MITAB's are not those of CSV
        return (line.split("\t") for line in lines)
    return csv.reader(lines, delimiter=separator)


def _layout(start: list[str]) -> tuple[int, str, _Layout]:
    """The number of lines above the first row, the separator, and how to read a row."""
    for index, line in enumerate(start):
        for separator in "\t,;":
            if line.count(separator) < 3:
                continue
            cells = next(_table([line[: csv.field_size_limit()]], separator))
            if biogrid := _biogrid_layout(cells):
                return index + 1, separator, biogrid
            if len(cells) > 1 and all(_IDENTIFIER_CELL.match(cell) for cell in cells[:2]):
                return index, separator, _Layout(_mitab_row, 15 if len(cells) < 36 else 36)
    raise NotATable("No interactions in MITAB, or in BioGRID's TAB 2 or TAB 3 layout, were found.")


_BIOGRID_COLUMNS = (
    "experimentalsystem",
    "experimentalsystemtype",
    *(
        f"{name}interactor{side}"
        for side in "ab"
        for name in ("entrezgene", "officialsymbol", "organism")
    ),
)


def _biogrid_layout(header: list[str]) -> _Layout | None:
    headings = [
        re.sub("[^a-z]", "", cell.lower()).replace("organismid", "organism") for cell in header
    ]
    if "entrezgeneinteractora" not in headings:
        return None
    if not set(_BIOGRID_COLUMNS) <= set(headings):
        raise UserError(
            "This BioGRID table lacks a column. It needs the Entrez Gene, Official Symbol and "
            "Organism ID of both interactors, and the Experimental System and its Type."
        )
    places = [headings.index(column) for column in _BIOGRID_COLUMNS]

    def read(cells: list[str]) -> Row:
        system, kind, *sides = [cells[place] for place in places]
        if "genetic" in kind.lower():
            return Unused.GENETIC
        if "-rna" in system.lower():
            return Unused.NOT_PROTEINS
        return _biogrid_interactor(*sides[:3]), _biogrid_interactor(*sides[3:])

    return _Layout(read, max(places) + 1)


@lru_cache(maxsize=50_000)
def _biogrid_interactor(gene: str, symbol: str, taxon: str) -> Interactor:
    identifiers = (("ncbi_gene", str(_number(gene))),)
    return Interactor(_number(taxon), identifiers, (symbol.strip(' "\n'),))


def _number(cell: str) -> int:
    """0 unless it is one, as a spreadsheet may write it."""
    digits = re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", cell.strip(' "\n')))
    return int(digits) if 0 < len(digits) < 12 and not re.search("[A-Za-z|]", cell) else 0


_IDENTIFIER_CELL = re.compile(r'[ "]*([\w/|-][\w/| -]{0,60}:\S|-[ "]*$)')
_TAXON_CELL = re.compile(r'[ "]*(taxid:|-?[ "]*$)', re.I)
_TAXON = re.compile(r"taxid:\"*([0-9]{1,9})", re.I)
_GENETIC = re.compile(r"genetic|synthetic|phenotypic|dosage", re.I)
_OTHER_MOLECULE = re.compile(r"nucleic acid|[dr]na\b|\bgene\b|small molecule", re.I)
_FIELD = re.compile(r'"*([^:"]+):"*([^"(]*)"*(?:\((.*)\))?"*')
_DATABASES = {
    "uniprotkb": "uniprot",
    "uniprot": "uniprot",
    "uniprot/swiss-prot": "uniprot",
    "entrez gene/locuslink": "ncbi_gene",
    "entrezgene/locuslink": "ncbi_gene",
    "ncbigene": "ncbi_gene",
    "hgnc": "HGNC",
    "mgd/mgi": "MGI",
    "mgi": "MGI",
    "rgd": "RGD",
    "famplex": "FPLX",
}


def _mitab_row(cells: list[str]) -> Row:
    if not (_TAXON_CELL.match(cells[9]) and _TAXON_CELL.match(cells[10])):
        raise _BadRow("columns 10 and 11 are not taxa. MITAB's columns must keep their order.")
    if len(cells) > 35 and "true" in cells[35].lower():
        return Unused.NEGATIVE
    if "MI:0254" in cells[6] or _GENETIC.search(cells[11]):
        return Unused.GENETIC
    if _OTHER_MOLECULE.search(" ".join(cells[20:22])):
        return Unused.NOT_PROTEINS
    if "-" in (cells[0].strip(), cells[1].strip()):
        return Unused.SELF
    return _mitab_interactor(*cells[0:5:2], cells[9]), _mitab_interactor(*cells[1:6:2], cells[10])


@lru_cache(maxsize=50_000)
def _mitab_interactor(unique: str, alternatives: str, aliases: str, taxon: str) -> Interactor:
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
