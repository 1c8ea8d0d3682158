"""Stores what the pipeline found, without changing any judgement."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from curation.derived.relation_status import lock_relations, settle
from curation.evidence.identifiers import IS_JUDGED, identify_found_names
from curation.evidence.organisms import carry_out, standing_choices
from curation.evidence.relations import file_new, lock_corrections, note_moves, stored_proteins
from curation.evidence.taggings import store_taggings
from curation.models.bulk_insert import copy_rows
from curation.models.experiments import methods_of, stored_experiment
from curation.models.papers import Abstract
from curation.models.proteins import Protein
from curation.models.relations import CURRENT, SIDE_FIELDS, Evidence
from curation.models.stored_graph import stored_graph
from extraction.proteins.identity import name_key
from extraction.text.folding import folded
from extraction.text.spans import Span

if TYPE_CHECKING:
    from extraction.results import Extraction

_SAID_BY_PIPELINE = (
    *("relation", "abstract", "sentence_start", "sentence_end", "is_active", "is_set_aside"),
    *("tier", "finder", "score", "is_likely", "claim", "type", "word_class", "agent", "graph"),
    *("section", "figure", "in_paper", "suggested", "methods"),
    *(f"{side}_{field}" for side in "ab" for field in SIDE_FIELDS),
)


def store_evidence(results: list[tuple[Abstract, "Extraction"]]) -> None:
    """Call inside a transaction. What has a vote stays, and the rest is as the pipeline says."""
    store_taggings(results)
    choices = standing_choices([abstract.paper_id for abstract, _ in results])
    lock_corrections(to_change=bool(choices))
    for choice in choices:  # for names that are new to the paper
        carry_out(choice)
    found = _filed_rows(results)
    earlier = Evidence.objects.filter(CURRENT, paper__in=[one.paper_id for one, _ in results])
    earlier_relations = earlier.values_list("relation_id", flat=True)
    relations = lock_relations({*earlier_relations, *(row.relation_id for row in found)})
    identify_found_names({abstract.paper_id: result.mentions for abstract, result in results})
    stored = earlier.annotate(is_judged=IS_JUDGED).prefetch_related("abstract").defer("graph")
    new, withdrawn, updated, moves = _Findings(found), [], [], {}
    for old in stored.order_by("-is_judged", "id"):
        if old.is_judged:
            while new.take(old):  # its proteins may be found in one place, and others in its own
                pass
            continue
        again = new.take(old)
        if not again or (again.abstract_id, again.spans) != (old.abstract_id, old.spans):
            withdrawn.append(old.id)  # first, so that another row can take its place
        if again:
            again.id, moves[old.relation_id] = old.id, again.relation_id
            updated.append(again)
    Evidence.objects.filter(id__in=withdrawn).update(is_active=False, is_set_aside=False)
    Evidence.objects.bulk_create(  # an upsert is many times faster than bulk_update
        updated, update_conflicts=True, unique_fields=["id"], update_fields=_SAID_BY_PIPELINE
    )
    copy_rows(Evidence, new.rest())
    note_moves(moves)
    settle(relations)


class _Findings:
    """The rows of a new extraction, until a stored row turns out to be the same."""

    def __init__(self, rows: list[Evidence]) -> None:
        # A sentence that names a pair twice is read once, and what a rule says of it comes first.
        self._rows: dict[tuple[int, str], dict[frozenset[int], Evidence]] = defaultdict(dict)
        for row in sorted(rows, key=lambda row: (row.is_likely, row.tier != "rules", -row.score)):
            self._of_sentence(row).setdefault(_found(row), row)

    def take(self, stored: Evidence) -> Evidence | None:
        """The one about the same proteins or, if they are now read as others, the same names."""
        rows = self._of_sentence(stored)
        alike = (pair for pair, row in rows.items() if _is_at(row, stored))
        return rows.pop(_found(stored), None) or rows.pop(next(alike, frozenset()), None)

    def rest(self) -> list[Evidence]:
        return [row for rows in self._rows.values() for row in rows.values()]

    def _of_sentence(self, row: Evidence) -> dict[frozenset[int], Evidence]:
        """The same sentence may stand, spelt a little otherwise, in another revision."""
        return self._rows[row.paper_id, folded(row.sentence)]


def _found(row: Evidence) -> frozenset[int]:
    return frozenset((row.a_found_id, row.b_found_id))


def _is_at(row: Evidence, stored: Evidence) -> bool:
    if row.abstract_id != stored.abstract_id:
        return {row.a_spelling, row.b_spelling} == {stored.a_spelling, stored.b_spelling}
    return all(map(Span.overlaps, sorted(row.spans), sorted(stored.spans)))


def _filed_rows(results: list[tuple[Abstract, "Extraction"]]) -> list[Evidence]:
    proteins = stored_proteins(
        result.mentions[number].protein
        for _, result in results
        for evidence in result.evidence
        for number in (evidence.a, evidence.b)
    )
    rows = [row for abstract, result in results for row in _rows(abstract, result, proteins)]
    file_new(rows)
    return rows


def side_fields(
    side: str, span: Span, name: str, protein: Protein, is_species_stated: bool
) -> dict[str, object]:
    values = (*span, name, name_key(name), protein, None, is_species_stated)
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
        first = min(numbers.values(), key=lambda number: result.mentions[number].span)
        suggested = [stored_experiment(one, first) for one in evidence.experiments]
        yield Evidence(
            abstract=abstract,
            paper=abstract.paper,
            **sides,
            sentence_start=evidence.sentence.start,
            sentence_end=evidence.sentence.end,
            tier=finding.tier,
            finder=finding.finder,
            score=evidence.score,
            is_likely=finding.is_likely,
            section=evidence.section,
            figure=evidence.figure,
            in_paper=evidence.in_paper,
            suggested=suggested or None,
            methods=methods_of(suggested),
            claim=finding.claim,
            type=finding.type or "",
            word_class=finding.word_class or "",
            agent=next((side for side, number in numbers.items() if number == finding.agent), ""),
            graph=stored_graph(finding, {n: result.mentions[n].span for n in numbers.values()}),
        )
