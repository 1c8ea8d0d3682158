"""Which relations and sentences an export holds."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import QueryDict

from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.queries import filters
from curation.queries.filters import Filters, Parameter

STATUSES = [status for status in Status if status != Status.WITHDRAWN]
RETRACTED = Q(paper__is_retracted=True)
_STATUS = Parameter("Status", "Of the relations; accepted by default.", tuple(map(str, STATUSES)))
_RETRACTIONS = Parameter(
    "Retracted", "Sentences of retracted papers; excluded by default.", ("exclude", "include")
)
PARAMETERS = {"status": _STATUS, **filters.PARAMETERS, "retracted": _RETRACTIONS}


@dataclass(frozen=True)
class Selection:
    """Real work and samples never share one."""

    filters: Filters = field(default_factory=Filters)
    status: str = Status.ACCEPTED
    samples: bool = False
    retracted: str = "exclude"

    @classmethod
    def from_query(cls, query: QueryDict, *, samples: bool = False) -> "Selection":
        return cls(
            Filters.from_query(query),
            _STATUS.read(query, "status") or cls.status,
            samples,
            _RETRACTIONS.read(query, "retracted") or cls.retracted,
        )

    @property
    def with_retracted(self) -> bool:
        return self.retracted == "include"

    @property
    def query(self) -> str:
        return urlencode(
            {"status": self.status, **self.filters.values, "retracted": self.retracted}
        )

    @property
    def problem(self) -> str:
        own = _STATUS.problem(self.status) or _RETRACTIONS.problem(self.retracted)
        return own or self.filters.problem

    def relations(self) -> QuerySet[Relation]:
        return self.filters.narrow(self._with_status)

    def sentences(self) -> QuerySet[Evidence]:
        sentences = self.sentences_of_any_paper()
        return sentences if self.with_retracted else sentences.filter(~RETRACTED)

    def sentences_of_any_paper(self) -> QuerySet[Evidence]:
        """Of an accepted relation, only those that were accepted."""
        if self.problem:
            return Evidence.objects.none()
        relations = self.filters.narrow_pairs(self._with_status)
        sentences = Evidence.objects.filter(
            self.filters.of_evidence, relation__in=relations, is_active=True
        )
        is_accepted = self.status == Status.ACCEPTED
        return sentences.filter(verdict=Verdict.ACCEPTED) if is_accepted else sentences

    @property
    def _with_status(self) -> QuerySet[Relation]:
        if self.problem:
            return Relation.objects.none()
        return Relation.objects.filter(status=self.status, is_sample=self.samples)
