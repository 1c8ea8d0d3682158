"""Scores whole articles against the pairs and methods that were recorded for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from extraction.corpora.articles import Recorded
from extraction.methods.ontology import entries
from extraction.results import Extraction
from extraction.tiers import Claim


class PairScores(NamedTuple):
    """A pair that is not listed need not be wrong, so there is no precision."""

    recall: float
    recall_in_first_5: float
    first_is_listed: float
    proposed_a_paper: float


class MethodScores(NamedTuple):
    precision: float
    recall: float
    f1: float


def score_pairs(results: Sequence[Extraction], recorded: Recorded) -> PairScores:
    found = {str(result.record.pmid): _human_pairs(result) for result in results}

    def among(first: int | None) -> int:
        return sum(len(recorded[pmid] & set(found.get(pmid, [])[:first])) for pmid in recorded)

    pairs, papers = sum(map(len, recorded.values())), len(recorded)
    proposed = sum(len(found.get(pmid, [])) for pmid in recorded)
    return PairScores(among(None) / pairs, among(5) / pairs, among(1) / papers, proposed / papers)


def score_methods(results: Sequence[Extraction], marked: Mapping[str, set[str]]) -> MethodScores:
    """A method is right if it is a marked one, or the child or parent of one."""
    found = {str(result.record.pmid): _methods(result) for result in results}
    matches = [
        (pmid, own, other)
        for pmid, methods in marked.items()
        for own in found.get(pmid, ())
        for other in methods
        if own == other or own in entries()[other].parents or other in entries()[own].parents
    ]
    if not matches:
        return MethodScores(0, 0, 0)
    proposed = sum(len(found.get(pmid, ())) for pmid in marked)
    precision = len({(pmid, own) for pmid, own, _ in matches}) / proposed
    recall = len({(pmid, other) for pmid, _, other in matches}) / sum(map(len, marked.values()))
    return MethodScores(precision, recall, 2 * precision * recall / (precision + recall))


def _human_pairs(result: Extraction) -> list[frozenset[str]]:
    """The databases' tables were converted to human genes."""
    proteins = (mention.protein for mention in result.mentions)
    human = {one.key: one.orthologue or one.key for one in proteins}
    return list(dict.fromkeys(frozenset((human[a], human[b])) for (a, b), _ in result.relations()))


def _methods(result: Extraction) -> set[str]:
    asserted = (one for one in result.evidence if one.finding.claim is Claim.ASSERTED)
    return {own.method for one in asserted for own in one.experiments if own.method}
