"""The pipeline's last step, which reads the sentences' findings as parts of one paper."""

from dataclasses import replace

from extraction.articles.near_misses import Rejected, near_misses
from extraction.articles.placing import Placer
from extraction.articles.promise import promise_of
from extraction.articles.ranking import ranked
from extraction.results import Extraction


def in_context(result: Extraction, rejected: Rejected) -> Extraction:
    result = ranked(placed(result, rejected))
    return replace(result, promise=promise_of(result))


def placed(result: Extraction, rejected: Rejected) -> Extraction:
    if not result.evidence and not result.record.body:
        return result
    placer = Placer(result)
    result = replace(result, evidence=list(map(placer.place, result.evidence)))
    evidence = result.evidence + near_misses(placer, result, rejected)
    return replace(result, evidence=sorted(evidence, key=lambda one: one.sentence.end))
