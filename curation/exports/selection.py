"""Which relations and sentences an export holds."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from curation.models.papers import Paper
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.queries import filters
from curation.queries.filters import Filters
from curation.queries.parameters import Parameter

STATUSES = [status for status in Status if status != Status.WITHDRAWN]
RETRACTED = Q(paper__in=Paper.objects.filter(is_retracted=True))  # few, so faster than a join
SUPPORTED = "supported"
_SUPPORTED = (Status.ACCEPTED, Status.OPEN, Status.LIKELY)
_STATUS = Parameter(
    "Status",
    "Of the relations; accepted by default. Supported is accepted, open and likely.",
    (*map(str, STATUSES), SUPPORTED),
)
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

    def retracted_sentences(self) -> QuerySet[Evidence]:
        """Those that are left out, unless retracted papers are asked for."""
        sentences = replace(self, retracted="include").sentences().filter(RETRACTED)
        return sentences.none() if self.with_retracted else sentences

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
        relations = Relation.objects.filter(is_sample=self.samples)
        if self.status != Status.ACCEPTED or self.problem:
            statuses = _SUPPORTED if self.status == SUPPORTED else [self.status]
            return self.filters.narrow_pairs(relations.filter(status__in=statuses))
        accepted = Q(status=self.status)
        if self.with_retracted:  # with its accepted paper retracted, a relation may be open again
            retracted = self.eligible().filter(RETRACTED)
            accepted |= Q(id__in=list(retracted.values_list("relation", flat=True)))
        relations = self.filters.without("papers").narrow_pairs(relations.filter(accepted))
        if (least := int(self.filters.values.get("papers", 0))) > 1:
            papers = self.eligible().values("relation").annotate(n=Count("paper", distinct=True))
            relations = relations.filter(id__in=papers.filter(n__gte=least).values("relation"))
        return relations
