"""Which relations a page, an export or the API is asked for. All of it lives in the URL."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from curation.models.gene_lists import GeneList
from curation.models.imports import ImportedRecord
from curation.models.papers import Abstract, papers_with
from curation.models.relations import VOTED_ONCE, Evidence, Relation
from curation.queries.kin import with_keys, with_kin
from curation.queries.known import NOVELTIES, with_novelty
from curation.queries.parameters import METHOD, ORGANISM, PMID, YEARS, Parameter, years_in
from curation.queries.search import Search
from curation.queries.sides import between, touching, with_protein_of
from extraction.methods import descendants
from extraction.readers.sections import SectionType
from extraction.tiers.catalogue import DESCRIPTIONS, LIKELY
from extraction.tiers.rules.patterns import RULES
from extraction.tiers.rules.relation_words import TYPES, is_recorded

# One protein has another degraded by way of the proteasome, so MITAB calls that functional too.
_PHYSICAL = [one for one in TYPES if is_recorded(one)]
_KINDS = {"physical": _PHYSICAL, "indirect": [one for one in TYPES if one not in _PHYSICAL]}
_SMALL_IMPORT = 700  # records

PARAMETERS = {
    "q": Parameter(
        "Search",
        "A protein's synonym, identifier or the start of its symbol, two of these, a PMID or a DOI."
        " A number is a PMID or, if no paper has it, an NCBI Gene ID.",
    ),
    "list": Parameter("Gene list", "Among the genes of this list.", is_number=True),
    "reach": Parameter(
        "Pairs of the list",
        "With a list: both proteins are on it, as by default, or at least one.",
        ("among", "touching"),
    ),
    "merge": Parameter(
        "Merge", "The search and the list also take in orthologues, families and members.", ("yes",)
    ),
    "organism": Parameter("Organism", "With a protein of it, by taxon or name.", form=ORGANISM),
    "year": Parameter("Year", "With a sentence of 2020, of 2015-2020, or of 2015-.", form=YEARS),
    "method": Parameter(
        "Method", "With a sentence that has this PSI-MI method, or a narrower one.", form=METHOD
    ),
    "section": Parameter(
        "Section", "With a sentence in this part of a paper.", tuple(map(str, SectionType))
    ),
    "kind": Parameter(
        "Kind", "With a sentence on binding or a reaction, or on an effect.", tuple(_KINDS)
    ),
    "type": Parameter("Type", "With a sentence of this type.", TYPES),
    "known": Parameter(
        "Known or new",
        "Whether a file of known interactions has the pair, lacks it, or could not have it.",
        NOVELTIES,
    ),
    "papers": Parameter(
        "Papers",
        "Supported by at least this many papers. An export of what is accepted counts its own.",
        is_number=True,
    ),
    "pmid": Parameter("PMID", "With a sentence from this paper.", is_number=True, form=PMID),
    "import": Parameter("Import", "With a sentence from this import.", is_number=True),
    "tier": Parameter("Tier", "With a sentence that this tier found.", (*DESCRIPTIONS, "curator")),
    "rule": Parameter(
        "Rule", "With a sentence that this rule found.", tuple(rule.name for rule in RULES)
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
        if not typed["list"]:
            del typed["reach"]
        return cls({name: value for name, value in typed.items() if value})

    def __bool__(self) -> bool:
        return bool(self.values)

    def without(self, *names: str) -> "Filters":
        return Filters({name: value for name, value in self.values.items() if name not in names})

    @property
    def query(self) -> str:
        return urlencode(self.values)

    @property
    def beside_list(self) -> str:
        """The query for the list's own page."""
        return self.without("list").query

    @property
    def search(self) -> str:
        return self.values.get("q", "")

    @cached_property
    def sought(self) -> Search:
        return Search(self.search, has_kin=self.is_merged)

    @property
    def is_merged(self) -> bool:
        return "merge" in self.values

    @cached_property
    def gene_list(self) -> GeneList | None:
        number = self.values.get("list", "")
        if PARAMETERS["list"].problem(number):
            return None
        unused = "text", "report", "keys" if self.is_merged else "human_keys"
        return GeneList.objects.defer(*unused).filter(id=int(number)).first()

    @cached_property
    def listed(self) -> list[int]:
        """The stored proteins that the gene list stands for."""
        if not (genes := self.gene_list):
            return []
        proteins = with_kin(genes.human_keys) if self.is_merged else with_keys(genes.keys)
        return list(proteins.values_list("id", flat=True))

    @cached_property
    def problem(self) -> str:
        problems = [PARAMETERS[name].problem(value) for name, value in self.values.items()]
        if "list" in self.values and not any(problems) and not self.gene_list:
            return f"There is no gene list {self.values['list']}. It may have been removed."
        return " ".join(filter(None, problems))

    @property
    def are_at_odds_with_likely(self) -> bool:
        """No paper supports a likely relation, and few have a rule's match."""
        return (
            bool({"rule", "papers"} & {*self.values}) or self.values.get("tier", LIKELY) != LIKELY
        )

    @cached_property
    def pass_few(self) -> bool:
        """Mostly so few that all of them can be counted in one pass."""
        if self.search or (self.gene_list and not self._is_touching):
            return True
        if number := self.values.get("import"):
            return not ImportedRecord.objects.filter(source_id=int(number))[_SMALL_IMPORT:].exists()
        return False

    @property
    def are_slow_to_count(self) -> bool:
        """Each of these may pass too many sentences to gather, and too few to come across soon."""
        return not self.pass_few and bool({"year", "kind", "method", "section"} & {*self.values})

    def first_sentences_as_sql(
        self, most: int, column: str = "relation"
    ) -> tuple[str, tuple[Any, ...]]:
        """Selects the relation, or the paper, of each of so many sentences that pass."""
        sentences = Evidence.objects.filter(self.of_evidence, is_active=True)
        if self._of_pairs:
            sentences = sentences.filter(relation__in=Relation.objects.filter(self._of_pairs))
        first: QuerySet[Evidence, Any] = sentences.values(column)[:most]
        return first.query.sql_with_params()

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
        return relations.none() if self.problem else relations.filter(self._of_pairs)

    @cached_property
    def of_evidence(self) -> Q:
        """What one and the same sentence must satisfy."""
        if self.problem:
            return Q(id=0)
        columns = {"tier": "tier", "rule": "finder", "type": "type", "section": "section"}
        wanted: list[tuple[str, Any]] = [
            (columns[name], value) for name, value in self.values.items() if name in columns
        ]
        if kind := self.values.get("kind"):
            wanted.append(("type__in", _KINDS[kind]))
        if method := self.values.get("method"):
            wanted += [
                ("methods__isnull", False),
                ("methods__overlap", sorted(descendants(method))),
            ]
        if "votes" in self.values:
            wanted.append(("pending__in", VOTED_ONCE))
        return Q(*wanted, *self._of_paper("paper"))

    @property
    def of_papers(self) -> Q:
        """What a paper must satisfy as such, even one without pairs."""
        return Q(id=0) if self.problem else Q(*self._of_paper("id"))

    @cached_property
    def of_pairs_only(self) -> "Filters":
        """All that `of_papers` leaves out."""
        filters = self.without("pmid", "import", "year", *["q"] * (self.sought.papers is not None))
        return filters if filters.search or "list" in self.values else filters.without("merge")

    @cached_property
    def named_papers(self) -> list[int] | None:
        """Those with the PMID or the DOI. None if neither is asked for."""
        found = self.sought.papers
        if not self.problem and (pmid := self.values.get("pmid")):
            papers = papers_with([pmid]).values_list("id", flat=True)
            return [one for one in papers if found is None or one in found]
        return found

    @property
    def paper_without_pairs(self) -> int | None:
        """The one that is asked for, if no tab of the queue can have anything of it."""
        if self.problem or not (papers := self.named_papers):
            return None
        has_pairs = Evidence.objects.filter(paper__in=papers, is_active=True).exists()
        return None if has_pairs else papers[0]

    @property
    def _is_touching(self) -> bool:
        return self.values.get("reach") == "touching"

    @cached_property
    def _of_pairs(self) -> Q:
        wanted = [self.sought.of_relations]
        if self.gene_list:
            listed = self.listed
            wanted.append(touching(listed) if self._is_touching else between(listed, listed))
        if taxon := self.values.get("organism"):
            wanted.append(with_protein_of(int(taxon)))
        if papers := self.values.get("papers"):
            wanted.append(Q(papers__gte=papers))
        if novelty := self.values.get("known"):
            wanted.append(with_novelty(novelty))
        return Q(*filter(None, wanted))

    def _of_paper(self, column: str) -> Iterator[Q | Exists]:
        """With IN, PostgreSQL would gather all of a year's papers to ask about three sentences."""
        if self.named_papers is not None:
            yield Q((f"{column}__in", self.named_papers or [0]))
        if number := self.values.get("import"):
            # By paper, so that those already present or revised since belong to it too.
            records = ImportedRecord.objects.filter(source_id=int(number))
            yield Exists(records.filter(abstract__paper=OuterRef(column)))
        if years := years_in(self.values.get("year", "")):
            standing = Abstract.objects.exclude(state=Abstract.State.REPLACED)
            yield Exists(standing.filter(year__range=years, paper=OuterRef(column)))
