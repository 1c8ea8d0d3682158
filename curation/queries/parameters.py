"""A parameter of an address, and the values that need reading: years, organisms and methods."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.http import QueryDict

from extraction.errors import UserError
from extraction.methods import method, search_methods
from extraction.proteins.organisms import BY_TAXON, organism_of
from extraction.readers.pmids import parse_pmid

_LONGEST = 250  # a DOI with its address
_YEARS = re.compile(r"([0-9]{4})?(-)?([0-9]{4})?")


class Form(NamedTuple):
    """`tidy` gives the one spelling of a value that `fits`."""

    example: str
    tidy: Callable[[str], str]
    fits: Callable[[str], object]


class Parameter(NamedTuple):
    label: str
    description: str
    choices: tuple[str, ...] = ()
    is_number: bool = False
    form: Form | None = None

    @property
    def allowed(self) -> str:
        return f"One of {', '.join(self.choices)}." if self.choices else ""

    def problem(self, value: str) -> str:
        if self.is_number and not _is_number(value):
            return f"{self.label} must be a whole number of up to nine digits, not “{value}”."
        if self.choices and value not in self.choices:
            return f"{self.label} must be one of {', '.join(self.choices)}, not “{value}”."
        if self.form and not self.form.fits(value):
            return f"{self.label} must be {self.form.example}, not “{value}”."
        return ""

    def read(self, query: QueryDict, name: str) -> str:
        value = query.get(name, "").replace("\0", "").strip()[:_LONGEST]
        if self.form and value:
            return self.form.tidy(value)
        return next((one for one in self.choices if one.lower() == value.lower()), value)


def years_in(value: str) -> tuple[int, int] | None:
    """The first and the last."""
    first, dash, last = match.groups() if (match := _YEARS.fullmatch(value)) else (None,) * 3
    if not dash:
        return (int(first), int(first)) if first and not last else None
    earliest, latest = sorted((int(first or 0), int(last or 9999)))
    return (earliest, latest) if first or last else None


def _is_number(value: str) -> bool:
    return value.isdecimal() and len(value) < 10


def _tidy_years(value: str) -> str:
    return re.sub(r"\s*(?:[-–—:+]|\.\.|to)\s*", "-", value)


def _taxon(value: str) -> str:
    """A strain counts as its species."""
    if _is_number(value):
        return str(known.taxon) if (known := BY_TAXON.get(int(value))) else value
    with suppress(UserError):
        return str(organism_of(value, None).taxon)
    return value


def _method_id(value: str) -> str:
    """Of the method that a curator's picker would offer first."""
    is_id = value.upper().startswith("MI:")
    found = [] if is_id or not re.search(r"[^\W_]", value) else search_methods(value, 1)
    return found[0].id if found else value.upper() if is_id else value


YEARS = Form("a year or a span, such as 2020, 2015-2020 or 2015-", _tidy_years, years_in)
ORGANISM = Form("an NCBI taxon or a usual name, such as 10090 or mouse", _taxon, _is_number)
METHOD = Form("a PSI-MI detection method, such as MI:0018 or Y2H", _method_id, method)
PMID = Form("a PMID", lambda value: parse_pmid(value) or value, _is_number)
