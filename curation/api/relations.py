"""Relations with their evidence, in pages or as a file. Both hold the same selection."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.http import Http404, HttpRequest, JsonResponse, StreamingHttpResponse

from curation.api.access import endpoint
from curation.exports.experiments import experiments_of
from curation.exports.formats import FORMATS
from curation.exports.responses import download_of
from curation.exports.selection import PARAMETERS, Selection
from curation.exports.sentences import Sentence, read_sentences
from curation.exports.tables import protein_cells, sentence_cells
from curation.models.relations import Evidence, Relation
from curation.queries.known import KNOWN, NOVELTY
from curation.queries.parameters import Parameter
from extraction.errors import UserError

PAGE_SIZE, MOST_EVIDENCE = 50, 10
AFTER = Parameter(
    "After", "Where the page starts. The address of the next page has it.", is_number=True
)


@endpoint("GET", [*PARAMETERS, "after"])
def relations(request: HttpRequest) -> JsonResponse:
    selection, after = _selection(request), AFTER.read(request.GET, "after") or "0"
    if problem := AFTER.problem(after):
        raise UserError(problem)
    # By id, which never changes, so that paging neither skips nor repeats while others work.
    later = selection.relations().filter(id__gt=after).order_by("id")
    ids = list(later.values_list("id", flat=True)[: PAGE_SIZE + 1])
    page = Relation.objects.filter(id__in=ids[:PAGE_SIZE]).select_related("a", "b").order_by("id")
    place = Window(RowNumber(), partition_by=F("relation"), order_by=("-score", "id"))
    ranked = selection.eligible().filter(relation__in=ids[:PAGE_SIZE]).annotate(place=place)
    best = list(ranked.filter(place__lte=MOST_EVIDENCE + 1).values_list("id", flat=True))
    evidence = defaultdict(list)
    for sentence in read_sentences(Evidence.objects.filter(id__in=best)):
        evidence[sentence.relation_id].append(sentence)
    following = len(ids) > PAGE_SIZE and f"{request.path}?{selection.query}&after={ids[-2]}"
    return JsonResponse(
        {
            "relations": [
                _described(one, one.novelty, evidence[one.id])
                for one in page.annotate(novelty=NOVELTY)
            ],
            "next": request.build_absolute_uri(following) if following else None,
        }
    )


@endpoint("GET", PARAMETERS)
def export(request: HttpRequest, format_name: str) -> StreamingHttpResponse:
    if format_name not in FORMATS:
        raise Http404(f"The formats are {', '.join(FORMATS)}.")
    return download_of(_selection(request), format_name)


def _selection(request: HttpRequest) -> Selection:
    selection = Selection.from_query(request.GET)
    if selection.problem:
        raise UserError(selection.problem)
    return selection


def _described(relation: Relation, novelty: str, sentences: list[Sentence]) -> dict[str, Any]:
    best = sorted(sentences, key=lambda one: -one.score)[:MOST_EVIDENCE]
    return {
        "id": relation.id,
        "a": _with_nulls(protein_cells(relation.a)),
        "b": _with_nulls(protein_cells(relation.b)),
        "status": relation.status,
        "papers": relation.papers,
        "known": novelty == KNOWN,
        "novelty": novelty,
        "unreviewed_pmids": [
            str(pmid)
            for pmid in max((one.unreviewed_pmids for one in sentences), key=len, default=())
        ],
        "evidence": [
            _with_nulls(sentence_cells(one))
            | {
                "evidence": one.id,
                "retracted": one.is_retracted,
                "experiments": [_with_nulls(e.as_cells()) for e in experiments_of(one)],
            }
            for one in best
        ],
        "more_evidence": len(sentences) > MOST_EVIDENCE,
    }


def _with_nulls(cells: dict[str, Any]) -> dict[str, Any]:
    return {name: None if value == "" else value for name, value in cells.items()}
