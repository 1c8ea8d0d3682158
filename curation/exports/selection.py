"""Which relations and sentences an export holds."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from curation.models.papers import Paper
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.queries import filters
from curation.queries.filters import Filters, Parameter

STATUSES = [status for status in Status if status != Status.WITHDRAWN]
RETRACTED = Q(paper__in=Paper.objects.filter(is_retracted=True))  # few, so faster than a join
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
        """Those that have a sentence to give."""
        return self._pairs.filter(Exists(self.eligible().filter(relation=OuterRef("id"))))

    def sentences(self) -> QuerySet[Evidence]:
        return self.eligible().filter(relation__in=self._pairs)

    def eligible(self) -> QuerySet[Evidence]:
        """What is given of any relation: of an accepted one, only the accepted sentences."""
        if self.problem:
            return Evidence.objects.none()
        sentences = Evidence.objects.filter(self.filters.of_evidence, is_active=True)
        if self.status == Status.ACCEPTED:
            sentences = sentences.filter(verdict=Verdict.ACCEPTED)
        return sentences if self.with_retracted else sentences.filter(~RETRACTED)

    @property
    def _pairs(self) -> QuerySet[Relation]:
        relations = Relation.objects.filter(status=self.status, is_sample=self.samples)
        return self.filters.narrow_pairs(relations)
