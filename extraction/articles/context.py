"""Places each piece of evidence in its paper."""

from bisect import bisect_right
from dataclasses import replace

from extraction.results import Evidence, Extraction


def in_context(result: Extraction) -> Extraction:
    record = result.record
    starts = [record.body_start + section.start for section in record.sections]

    def placed(evidence: Evidence) -> Evidence:
        number = bisect_right(starts, evidence.sentence.start)
        evidence = replace(evidence, in_paper=evidence.score)
        return replace(evidence, section=record.sections[number - 1].type) if number else evidence

    return replace(result, evidence=list(map(placed, result.evidence)))
