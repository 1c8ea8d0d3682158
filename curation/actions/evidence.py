"""Stores what the pipeline found, without disturbing anything that has been voted on."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from curation.actions.settling import lock_relations, settle
from curation.models.papers import Abstract
from curation.models.proteins import Protein
from curation.models.relations import Evidence, Relation
from curation.presentation.stored_graph import stored_graph
from extraction.proteins import lexicon

if TYPE_CHECKING:
    from extraction.results import Extraction

_SAID_BY_TIER = ("tier", "finder", "score", "claim", "type", "word_class", "agent", "graph")


class _Found(NamedTuple):
    a: lexicon.Protein
    b: lexicon.Protein
    row: Evidence


def store_evidence(results: list[tuple[Abstract, "Extraction"]]) -> None:
    """Call inside a transaction."""
    found = [one for abstract, result in results for one in _found(abstract, result)]
    _assign_relations(found)
    earlier = Evidence.objects.filter(paper__in=[a.paper_id for a, _ in results], is_active=True)
    earlier_relations = earlier.values_list("relation_id", flat=True)
    relations = lock_relations({*earlier_relations, *(one.row.relation_id for one in found)})
    # A sentence that names a pair twice is read once, and what a rule says of it comes first.
    new: dict[tuple[int, int, str], Evidence] = {}
    for row in sorted(
        (one.row for one in found), key=lambda row: (row.tier != "rules", -row.score)
    ):
        new.setdefault(_statement(row), row)
    rejected_through = {relation.id: relation.rejected_through for relation in relations}
    updated, withdrawn, voted_spans = [], [], set()
    for old in earlier.select_related("abstract"):
        again = new.pop(_statement(old), None)
        if old.verdict or old.id <= rejected_through[old.relation_id]:
            voted_spans.add(_spans(old))  # the curator's reading of these names stands
        elif not again:
            withdrawn.append(old.id)
        elif (again.abstract_id, again.spans) == (old.abstract_id, old.spans):
            again.id = old.id
            updated.append(again)
    Evidence.objects.filter(id__in=withdrawn).update(is_active=False)
    Evidence.objects.bulk_update(updated, _SAID_BY_TIER)
    Evidence.objects.bulk_create(row for row in new.values() if _spans(row) not in voted_spans)
    settle(relations)


def _statement(row: Evidence) -> tuple[int, int, str]:
    """Equal for the same sentence about the same pair, even in another revision of the paper."""
    return row.paper_id, row.relation_id, row.sentence


def _spans(row: Evidence) -> tuple[int, frozenset[object]]:
    return row.abstract_id, frozenset(row.spans)


def _found(abstract: Abstract, result: "Extraction") -> Iterator[_Found]:
    mentions = result.mentions
    for evidence in result.evidence:
        a, b = sorted((evidence.a, evidence.b), key=lambda number: mentions[number].protein.key)
        finding, a_span, b_span = evidence.finding, mentions[a].span, mentions[b].span
        row = Evidence(
            abstract=abstract,
            paper=abstract.paper,
            a_start=a_span.start,
            a_end=a_span.end,
            b_start=b_span.start,
            b_end=b_span.end,
            sentence_start=evidence.sentence.start,
            sentence_end=evidence.sentence.end,
            tier=finding.tier,
            finder=finding.finder,
            score=evidence.score,
            claim=finding.claim,
            type=finding.type or "",
            word_class=finding.word_class or "",
            agent="" if finding.agent is None else "a" if finding.agent == a else "b",
            graph=stored_graph(finding, {a: a_span, b: b_span}),
        )
        yield _Found(mentions[a].protein, mentions[b].protein, row)


def _assign_relations(found: list[_Found]) -> None:
    """Inserts in sorted order, so that two workers cannot each wait for the other."""
    proteins = {protein.key: protein for one in reversed(found) for protein in (one.a, one.b)}
    Protein.objects.bulk_create(
        (Protein(**asdict(proteins[key])) for key in sorted(proteins)), ignore_conflicts=True
    )
    ids = dict(Protein.objects.filter(key__in=proteins).values_list("key", "id"))
    pairs = [(ids[one.a.key], ids[one.b.key], one.row.paper.is_sample) for one in found]
    Relation.objects.bulk_create(
        (Relation(a_id=a, b_id=b, is_sample=is_sample) for a, b, is_sample in sorted(set(pairs))),
        ignore_conflicts=True,
    )
    nearby = Relation.objects.filter(a__in={a for a, *_ in pairs}, b__in={b for _, b, _ in pairs})
    relations = {row[1:]: row[0] for row in nearby.values_list("id", "a", "b", "is_sample")}
    for one, pair in zip(found, pairs, strict=True):
        one.row.relation_id = relations[pair]
