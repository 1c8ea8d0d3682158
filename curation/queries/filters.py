"""Which relations a page, an export or the API is asked for. All of it lives in the URL."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import BooleanField, Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import QueryDict

from curation.models.imports import Import, ImportedRecord
from curation.models.relations import Evidence, Relation
from curation.queries.proteins import proteins_matching
from extraction.catalogue import DESCRIPTIONS
from extraction.readers.pmids import parse_pmid
from extraction.rules.patterns import RULES
from extraction.rules.relation_words import _TABLE

_LISTED_IMPORTS = 50


class Parameter(NamedTuple):
    label: str
    description: str
    choices: tuple[str, ...] = ()
    is_number: bool = False

    def allows(self, value: str) -> bool:
        if self.is_number:
            return value.isdecimal() and len(value) < 10
        return value in self.choices or not self.choices


PARAMETERS = {
    "q": Parameter("Protein", "A synonym or the start of a symbol. A number is taken for a PMID."),
    "pmid": Parameter("PMID", "With a sentence from this paper.", is_number=True),
    "import": Parameter("Import", "With a sentence from this import.", is_number=True),
    "tier": Parameter("Tier", "With a sentence that this tier found.", (*DESCRIPTIONS, "curator")),
    "rule": Parameter(
        "Rule", "With a sentence that this rule found.", tuple(rule.name for rule in RULES)
    ),
    "type": Parameter(
        "Type", "With a sentence of this type.", tuple(sorted({row[1] for row in _TABLE}))
    ),
    "papers": Parameter("Papers", "Supported by at least this many papers.", is_number=True),
}


@dataclass(frozen=True)
class Filters:
    """A value that makes no sense matches nothing, and `problem` says why."""

    values: Mapping[str, str] = field(default_factory=dict, hash=False)

    @classmethod
    def from_query(cls, query: QueryDict) -> "Filters":
        typed = {name: query.get(name, "").replace("\0", "").strip()[:100] for name in PARAMETERS}
        return cls({name: _tidy(name, value) for name, value in typed.items() if value})

    def __bool__(self) -> bool:
        return bool(self.values)

    @property
    def query(self) -> str:
        return urlencode(self.values)

    @property
    def search(self) -> str:
        return self.values.get("q", "")

    @property
    def problem(self) -> str:
        for name, value in self.values.items():
            if not (parameter := PARAMETERS[name]).allows(value):
                wanted = f"one of {', '.join(parameter.choices)}" if parameter.choices else ""
                return f"{parameter.label} must be {wanted or 'a whole number'}, not “{value}”."
        return ""

    @property
    def summary(self) -> list[str]:
        """The filters other than the search, in a word or two each."""
        phrases = {"pmid": "PMID {}", "import": "import {}", "papers": "{}+ papers"}
        return [
            phrases.get(name, "{}").format(value)
            for name, value in self.values.items()
            if name != "q"
        ]

    @property
    def menus(self) -> list[tuple[str, Parameter, str]]:
        """The name, description and current value of each filter that has fixed choices."""
        return [
            (name, parameter, self.values.get(name, ""))
            for name, parameter in PARAMETERS.items()
            if parameter.choices
        ]

    def imports(self) -> list[tuple[str, str]]:
        """The number and name of the latest ones, and of the chosen one."""
        latest = Import.objects.order_by("-id").values_list("id", "name")[:_LISTED_IMPORTS]
        names = {str(number): name for number, name in latest}
        if chosen := self.values.get("import"):
            names.setdefault(chosen, f"Import {chosen}")
        return list(names.items())

    def narrow(self, relations: QuerySet[Relation]) -> QuerySet[Relation]:
        if self.problem:
            return relations.none()
        if self.search and not parse_pmid(self.search):
            # One array, because Django takes longer over a thousand parameters than the query does.
            ids = "{" + ",".join(map(str, self._proteins)) + "}"
            either = RawSQL("a_id = ANY(%s) OR b_id = ANY(%s)", [ids, ids], BooleanField())
            relations = relations.filter(either)
        if papers := self.values.get("papers"):
            relations = relations.filter(papers__gte=papers)
        if self.of_evidence:
            sentences = Evidence.objects.filter(self.of_evidence, is_active=True)
            relations = relations.filter(Exists(sentences.filter(relation=OuterRef("id"))))
        return relations

    @cached_property
    def of_evidence(self) -> Q:
        """What one and the same sentence must satisfy."""
        columns = {"pmid": "paper__pmid", "tier": "tier", "rule": "finder", "type": "type"}
        wanted: list[tuple[str, Any]] = [
            (columns[name], value) for name, value in self.values.items() if name in columns
        ]
        if pmid := parse_pmid(self.search):
            wanted.append(("paper__pmid", pmid))
        if number := self.values.get("import"):
            # By paper, so that those already present or revised since belong to it too.
            records = ImportedRecord.objects.filter(source_id=int(number))
            wanted.append(("paper__in", records.values("abstract__paper")))
        return Q(*wanted)

    @cached_property
    def _proteins(self) -> list[int]:
        return list(proteins_matching(self.search).values_list("id", flat=True))


def _tidy(name: str, value: str) -> str:
    if name == "pmid":
        return parse_pmid(value) or value
    return next((one for one in PARAMETERS[name].choices if one.lower() == value.lower()), value)
