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
from curation.models.papers import papers_with
from curation.models.relations import VOTED_ONCE, Evidence, Relation
from curation.queries.known import IS_KNOWN, IS_NEW
from curation.queries.proteins import proteins_matching
from extraction.readers.pmids import parse_pmid
from extraction.tiers.catalogue import DESCRIPTIONS, LABELS, LIKELY
from extraction.tiers.rules.patterns import RULES
from extraction.tiers.rules.relation_words import TYPES


class Parameter(NamedTuple):
    label: str
    description: str
    choices: tuple[str, ...] = ()
    is_number: bool = False

    @property
    def labelled_choices(self) -> list[tuple[str, str]]:
        return [(one, LABELS.get(one, one)) for one in self.choices]

    @property
    def allowed(self) -> str:
        return f"One of {', '.join(self.choices)}." if self.choices else ""

    def problem(self, value: str) -> str:
        if self.is_number and not (value.isdecimal() and len(value) < 10):
            return f"{self.label} must be a whole number of up to nine digits, not “{value}”."
        if self.choices and value not in self.choices:
            return f"{self.label} must be one of {', '.join(self.choices)}, not “{value}”."
        return ""

    def read(self, query: QueryDict, name: str) -> str:
        value = query.get(name, "").replace("\0", "").strip()[:100]
        if name == "pmid":
            return parse_pmid(value) or value
        return next((one for one in self.choices if one.lower() == value.lower()), value)


PARAMETERS = {
    "q": Parameter("Protein", "A synonym or the start of a symbol. A number is taken for a PMID."),
    "pmid": Parameter("PMID", "With a sentence from this paper.", is_number=True),
    "import": Parameter("Import", "With a sentence from this import.", is_number=True),
    "tier": Parameter("Tier", "With a sentence that this tier found.", (*DESCRIPTIONS, "curator")),
    "rule": Parameter(
        "Rule", "With a sentence that this rule found.", tuple(rule.name for rule in RULES)
    ),
    "type": Parameter("Type", "With a sentence of this type.", TYPES),
    "known": Parameter(
        "Known or new", "Whether a file of known interactions has the pair.", ("new", "known")
    ),
    "papers": Parameter(
        "Papers",
        "Supported by at least this many papers. An export of what is accepted counts its own.",
        is_number=True,
    ),
    "votes": Parameter("Votes", "With a sentence that waits for a second vote.", ("waiting",)),
}


@dataclass(frozen=True)
class Filters:
    """A value that makes no sense matches nothing, and `problem` says why."""

    values: Mapping[str, str] = field(default_factory=dict, hash=False)

    @classmethod
    def from_query(cls, query: QueryDict) -> "Filters":
        typed = {name: parameter.read(query, name) for name, parameter in PARAMETERS.items()}
        return cls({name: value for name, value in typed.items() if value})

    def __bool__(self) -> bool:
        return bool(self.values)

    def without(self, name: str) -> "Filters":
        return Filters({other: value for other, value in self.values.items() if other != name})

    @property
    def query(self) -> str:
        return urlencode(self.values)

    @property
    def search(self) -> str:
        return self.values.get("q", "")

    @property
    def problem(self) -> str:
        problems = (PARAMETERS[name].problem(value) for name, value in self.values.items())
        return " ".join(filter(None, problems))

    @property
    def summary(self) -> list[str]:
        """The filters other than the search, in a word or two each."""
        phrases = {"pmid": "PMID {}", "import": "import {}", "papers": "{}+ papers"}
        return [
            phrases.get(name, "{}").format(LABELS.get(value, value))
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
        latest = Import.objects.order_by("-id").values_list("id", "name")[:50]
        names = {str(number): name for number, name in latest}
        if chosen := self.values.get("import"):
            names.setdefault(chosen, f"Import {chosen}")
        return list(names.items())

    @property
    def are_at_odds_with_likely(self) -> bool:
        """No paper supports a likely relation, and no other tier has proposed it."""
        return (
            bool({"rule", "papers"} & {*self.values}) or self.values.get("tier", LIKELY) != LIKELY
        )

    @cached_property
    def as_sql(self) -> tuple[str, tuple[Any, ...]]:
        """Selects the relations that pass."""
        if not self:
            return f"SELECT * FROM {Relation._meta.db_table}", ()
        return self.narrow(Relation.objects.all()).query.sql_with_params()

    def narrow(self, relations: QuerySet[Relation]) -> QuerySet[Relation]:
        relations = self.narrow_pairs(relations)
        if self.problem or not self.of_evidence:
            return relations
        sentences = Evidence.objects.filter(self.of_evidence, is_active=True)
        return relations.filter(Exists(sentences.filter(relation=OuterRef("id"))))

    def narrow_pairs(self, relations: QuerySet[Relation]) -> QuerySet[Relation]:
        """By all but `of_evidence`."""
        if self.problem:
            return relations.none()
        if self.search and not parse_pmid(self.search):
            # One array, because Django takes longer over a thousand parameters than the query does.
            ids = "{" + ",".join(map(str, self._proteins)) + "}"
            either = RawSQL("a_id = ANY(%s) OR b_id = ANY(%s)", [ids, ids], BooleanField())
            relations = relations.filter(either)
        if papers := self.values.get("papers"):
            relations = relations.filter(papers__gte=papers)
        if known := self.values.get("known"):
            relations = relations.filter(IS_KNOWN if known == "known" else IS_NEW)
        return relations

    @cached_property
    def of_evidence(self) -> Q:
        """What one and the same sentence must satisfy."""
        columns = {"tier": "tier", "rule": "finder", "type": "type"}
        wanted: list[tuple[str, Any]] = [
            (columns[name], value) for name, value in self.values.items() if name in columns
        ]
        if "votes" in self.values:
            wanted.append(("pending__in", VOTED_ONCE))
        return Q(*wanted, *(("paper__in", papers) for papers in self._papers))

    @property
    def of_papers(self) -> Q:
        """What a paper must satisfy as such, even one without pairs."""
        return Q(id=0) if self.problem else Q(*(("id__in", papers) for papers in self._papers))

    @property
    def of_pairs_only(self) -> "Filters":
        """All that `of_papers` leaves out."""
        filters = self.without("pmid").without("import")
        return filters.without("q") if parse_pmid(self.search) else filters

    @cached_property
    def _papers(self) -> list[Any]:
        wanted: list[Any] = [
            list(papers_with([pmid]).values_list("id", flat=True)) or [0]
            for pmid in filter(None, (self.values.get("pmid"), parse_pmid(self.search)))
        ]
        if number := self.values.get("import"):
            # By paper, so that those already present or revised since belong to it too.
            records = ImportedRecord.objects.filter(source_id=int(number))
            wanted.append(records.values("abstract__paper"))
        return wanted

    @cached_property
    def _proteins(self) -> list[int]:
        return list(proteins_matching(self.search).values_list("id", flat=True))
