"""Makes text safe for the programs that open an export."""

import re
from collections.abc import Iterable

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_BEFORE_FORMULA = re.compile(r';(?="*[=+@-])')
_NOT_IN_XML = re.compile("[\0-\x1f\ufffe\uffff]")


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:  # nearly all text, and far quicker to check
        return text.strip()
    return " ".join(_NOT_IN_XML.sub(" ", text).split())


def inert(cell: str) -> str:
    """One line, which no spreadsheet will run as a formula."""
    cell = one_line(cell)
    if ";" in cell:
        cell = _BEFORE_FORMULA.sub("; ", cell)
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def listed(values: Iterable[object]) -> str:
    return "; ".join(str(value) for value in dict.fromkeys(values) if value)
