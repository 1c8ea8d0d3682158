"""What the form of the filters offers, and how it words what is chosen."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from curation.models.gene_lists import GeneList
from curation.models.imports import Import
from curation.queries.filters import PARAMETERS, Filters
from curation.queries.plain_sql import rows_of
from extraction.methods import method, search_methods
from extraction.proteins.organisms import BY_TAXON
from extraction.tiers.catalogue import LABELS

_MOST_STORED, _MOST_METHODS = 50, 30
_WORDS = {
    "tier": LABELS,
    "known": {"unchecked": "not checked"},
    "section": {"figure": "figure legend"},
    "reach": {"among": "both on the list", "touching": "one or both on the list"},
}
_PHRASES = {"pmid": "PMID {}", "papers": "{}+ papers"}
# Steps through the index from one taxon to the next, where DISTINCT would read every protein.
_NEXT = "SELECT taxon, organism FROM curation_protein WHERE taxon > {} ORDER BY taxon LIMIT 1"
_ORGANISMS = f"""
    WITH RECURSIVE found AS (
        ({_NEXT.format(0)})
        UNION ALL SELECT later.* FROM found, LATERAL ({_NEXT.format("found.taxon")}) later)
    SELECT taxon, organism FROM found ORDER BY lower(organism)
"""


class Menu(NamedTuple):
    name: str
    label: str
    chosen: str
    options: dict[str, str]


class FilterMenus:
    def __init__(self, filters: Filters) -> None:
        self._filters, self._values = filters, filters.values

    @cached_property
    def by_name(self) -> dict[str, Menu]:
        menus = [
            self._menu(name, ((one, _WORDS.get(name, {}).get(one, one)) for one in choices))
            for name, parameter in PARAMETERS.items()
            if (choices := parameter.choices)
        ]
        for name, model in (("import", Import), ("list", GeneList)):
            latest = model.objects.order_by("-id").values_list("id", "name")[:_MOST_STORED]
            menus.append(self._menu(name, latest))

        menus += [
            self._menu("method", _usual_methods()),
            self._menu("organism", rows_of(_ORGANISMS)),
        ]
        return {menu.name: menu for menu in menus}

    @property
    def summary(self) -> list[str]:
        """The filters that are folded away, in a word or two each."""
        return [
            self.by_name[name].options[value]
            if name in self.by_name
            else _PHRASES.get(name, "{}").format(value)
            for name, value in self._values.items()
            if name not in ("q", "merge")
        ]

    def _menu(self, name: str, offered: Iterable[tuple[object, str]]) -> Menu:
        """With the chosen value too, so that sending the form again keeps it."""
        options = {str(value): label for value, label in offered}
        if (chosen := self._values.get(name, "")) and chosen not in options:
            options[chosen] = self._name_of(name, chosen)
        return Menu(name, PARAMETERS[name].label, chosen, options)

    def _name_of(self, name: str, value: str) -> str:
        if name == "method" and (found := method(value)):
            return found.short_name
        if name == "list" and self._filters.gene_list:
            return self._filters.gene_list.name
        if name == "organism" and value.isdecimal() and int(value) in BY_TAXON:
            return BY_TAXON[int(value)].name
        return f"{PARAMETERS[name].label} {value}"


@cache
def _usual_methods() -> list[tuple[str, str]]:
    return [(one.id, one.short_name) for one in search_methods("", _MOST_METHODS)]
