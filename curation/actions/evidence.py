"""Stores what the pipeline found, without disturbing anything that has been voted on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from curation.actions.copying import copy_rows
from curation.actions.filing import filings, lock_corrections, stored_proteins
from curation.actions.settling import lock_relations, settle
from curation.models.papers import Abstract
from curation.models.proteins import Protein
from curation.models.relations import CURRENT, SIDE_FIELDS, Evidence
from curation.presentation.stored_graph import stored_graph
from extraction.proteins.identity import name_key
from extraction.text.spans import Span
from extraction.tiers import LIKELY

if TYPE_CHECKING:
    from extraction.results import Extraction

_SAID_BY_PIPELINE = (
    *("tier", "finder", "score", "claim", "type", "word_class", "agent", "graph"),
    *(f"{side}_{field}" for side in "ab" for field in ("name", "spelling", "is_species_stated")),
)
_Statement = tuple[int, frozenset[int], str]


def store_evidence(results: list[tuple[Abstract, "Extraction"]]) -> None:
    """Call inside a transaction."""
    lock_corrections()
    found = _filed_rows(results)
    earlier = Evidence.objects.filter(CURRENT, paper__in=[one.paper_id for one, _ in results])
    earlier_relations = earlier.values_list("relation_id", flat=True)
    relations = lock_relations({*earlier_relations, *(row.relation_id for row in found)})
    # A sentence that names a pair twice is read once, and what a rule says of it comes first.
    new: dict[_Statement, Evidence] = {}
    for row in sorted(found, key=lambda row: (row.tier != "rules", row.tier == LIKELY, -row.score)):
        new.setdefault(_statement(row), row)
    rejected_through = {relation.id: relation.rejected_through for relation in relations}
    updated, withdrawn, voted = [], [], set()
    for old in earlier.select_related("abstract").defer("graph"):
        again = new.pop(_statement(old), None)
        if old.verdict or old.pending or old.position <= rejected_through[old.relation_id]:
            voted.add(_place(old))  # the curator's reading of these names stands
        elif not again or again.relation_id != old.relation_id:
            withdrawn.append(old.id)
            new |= {_statement(again): again} if again else {}
        elif (again.abstract_id, again.spans) == (old.abstract_id, old.spans):
            again.id = old.id
            updated.append(again)
    Evidence.objects.filter(id__in=withdrawn).update(is_active=False, is_set_aside=False)
    Evidence.objects.bulk_create(  # an upsert is many times faster than bulk_update
        updated, update_conflicts=True, unique_fields=["id"], update_fields=_SAID_BY_PIPELINE
    )
    copy_rows(Evidence, [row for row in new.values() if _place(row) not in voted])
    settle(relations)


def _statement(row: Evidence) -> _Statement:
    """Equal for the same sentence about the same pair, even in another revision of the paper."""
    return row.paper_id, frozenset((row.a_found_id, row.b_found_id)), row.sentence


def _place(row: Evidence) -> tuple[int, frozenset[Span]]:
    return row.abstract_id, frozenset(row.spans)


def _filed_rows(results: list[tuple[Abstract, "Extraction"]]) -> list[Evidence]:
    proteins = stored_proteins(
        result.mentions[number].protein
        for _, result in results
        for evidence in result.evidence
        for number in (evidence.a, evidence.b)
    )
    rows = [row for abstract, result in results for row in _rows(abstract, result, proteins)]
    file_rows(rows)
    return rows


def file_rows(rows: list[Evidence]) -> None:
    """Gives rows that are not stored yet their relations."""
    for row, filing in zip(rows, filings(rows), strict=True):
        row.relation_id = filing.relation_id
        row.is_set_aside, row.is_active = filing.is_set_aside, not filing.is_set_aside
        if filing.is_swapped:
            _swap_sides(row)


def _swap_sides(row: Evidence) -> None:
    for a, b in ((f"a_{field}", f"b_{field}") for field in SIDE_FIELDS):
        first, second = getattr(row, a), getattr(row, b)
        setattr(row, a, second)
        setattr(row, b, first)
    row.agent = {"a": "b", "b": "a"}.get(row.agent, "")


def side_fields(
    side: str, span: Span, name: str, protein: Protein, is_species_stated: bool
) -> dict[str, object]:
    values = (*span, name, name_key(name), protein, is_species_stated)
    return {f"{side}_{field}": value for field, value in zip(SIDE_FIELDS, values, strict=True)}


def _rows(
    abstract: Abstract, result: "Extraction", proteins: dict[str, Protein]
) -> Iterator[Evidence]:
    for evidence in result.evidence:
        finding, numbers = evidence.finding, {"a": evidence.a, "b": evidence.b}
        sides: dict[str, object] = {}
        for side, number in numbers.items():
            mention = result.mentions[number]
            found = proteins[mention.protein.key]
            sides |= side_fields(side, mention.span, mention.name, found, mention.is_species_stated)
        yield Evidence(
            abstract=abstract,
            paper=abstract.paper,
            **sides,
            sentence_start=evidence.sentence.start,
            sentence_end=evidence.sentence.end,
            tier=finding.tier,
            finder=finding.finder,
            score=evidence.score,
            claim=finding.claim,
            type=finding.type or "",
            word_class=finding.word_class or "",
            agent=next((side for side, number in numbers.items() if number == finding.agent), ""),
            graph=stored_graph(finding, {n: result.mentions[n].span for n in numbers.values()}),
        )
