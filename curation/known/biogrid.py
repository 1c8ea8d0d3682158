"""The rows of BioGRID's TAB 2 and TAB 3."""

import re
from functools import lru_cache

from curation.known.rows import Interactor, Layout, Row, Unused
from extraction.errors import UserError

_COLUMNS = (
    "experimentalsystem",
    "experimentalsystemtype",
    *(
        f"{name}interactor{side}"
        for side in "ab"
        for name in ("entrezgene", "officialsymbol", "organism")
    ),
)


def biogrid_layout(header: list[str]) -> Layout | None:
    headings = [
        re.sub("[^a-z]", "", cell.lower()).replace("organismid", "organism") for cell in header
    ]
    if "entrezgeneinteractora" not in headings:
        return None
    if not set(_COLUMNS) <= set(headings):
        raise UserError(
            "This BioGRID table lacks a column. It needs the Entrez Gene, Official Symbol and "
            "Organism ID of both interactors, and the Experimental System and its Type."
        )
    places = [headings.index(column) for column in _COLUMNS]

    def read(cells: list[str]) -> Row:
        system, kind, *sides = [cells[place] for place in places]
        if "genetic" in kind.lower():
            return Unused.GENETIC
        if "-rna" in system.lower():
            return Unused.NOT_PROTEINS
        return _interactor(*sides[:3]), _interactor(*sides[3:])

    return Layout(read, max(places) + 1)


@lru_cache(maxsize=50_000)
def _interactor(gene: str, symbol: str, taxon: str) -> Interactor:
    identifiers = (("ncbi_gene", str(_number(gene))),)
    return Interactor(_number(taxon), identifiers, (symbol.strip(' "\n'),))


def _number(cell: str) -> int:
    """0 unless it is one, as a spreadsheet may write it."""
    digits = re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", cell.strip(' "\n')))
    return int(digits) if 0 < len(digits) < 12 and not re.search("[A-Za-z|]", cell) else 0
