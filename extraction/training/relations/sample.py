"""Prints random relations of each tab for reading, from abstracts that gave the model no label."""

import random
from pathlib import Path

from extraction.corpora.held_out import kept_for_reading
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction, Keys
from extraction.tiers import Claim
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.registry import shipped_learned_model
from extraction.training.relations.sources import unseen_documents

_ABSTRACTS, _RELATIONS = 200, 100


def print_sample(data: Path) -> None:
    seen, judged = set(shipped_learned_model().documents), unseen_documents(data).pmids
    fresh = [one for one in kept_for_reading(data) if one["pmid"] not in seen | judged]
    records = [Record(one["title"], one["abstract"]) for one in random.sample(fresh, _ABSTRACTS)]
    best = [
        one for result in load_pipeline().extract(records, QUEUE_TIERS) for one in _best(result)
    ]
    for tab, is_likely in (("To review", False), ("Likely", True)):
        lines = [line for own, line in best if own == is_likely]
        print(f"{tab}: {len(lines)} relations")
        for number, line in enumerate(random.sample(lines, _RELATIONS), 1):
            print(number, line)


def _best(result: Extraction) -> list[tuple[bool, str]]:
    """For each relation, whether it is only likely, and the sentence that is shown first."""
    best: dict[Keys, Evidence] = {}
    for one in sorted(result.evidence, key=lambda one: (not one.finding.is_likely, one.score)):
        if one.finding.claim is Claim.ASSERTED:
            best[result.keys(one.a, one.b)] = one
    return [(one.finding.is_likely, _line(result, one)) for one in best.values()]


def _line(result: Extraction, evidence: Evidence) -> str:
    start, text = evidence.sentence.start, evidence.sentence.of(result.record.text)
    for span in sorted({result.mentions[end].span for end in (evidence.a, evidence.b)})[::-1]:
        first, last = span.start - start, span.end - start
        text = f"{text[:first]}[{text[first:last]}]{text[last:]}"
    return f"{evidence.finding.finder} {evidence.finding.type} {evidence.score:.2f} {text}"
