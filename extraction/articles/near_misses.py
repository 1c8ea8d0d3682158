"""Sentences that the learned model rejected, but that the rest of their article speaks for.

A result is often spread over a sentence, its paragraph and a legend, and a tier sees one of them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from math import sqrt

from extraction.articles.placing import Placer
from extraction.proteins.grounding import Mention
from extraction.readers.sections import SectionType
from extraction.results import Evidence, Extraction, Keys
from extraction.text.spans import Span
from extraction.tiers import Claim, Finding, Pair
from extraction.tiers.catalogue import LIKELY
from extraction.tiers.pair_paths import could_interact

Rejected = list[tuple[Pair, float]]  # with the learned model's score

_MOST_PAIRS, _SENTENCES_TRIED = 10, 5
_ESTABLISHED = 3  # findings of binding that are more than likely
_DECIDED = (Claim.ASSERTED, Claim.NEGATED)
_PASSED_OVER = (SectionType.ABSTRACT, SectionType.METHODS, SectionType.TABLE)
_TOOLS = re.compile(
    r"(?i)gst|e?[gycr]fp|mcherry|flag|ha|myc|his|mbp|tap|gal4|lexa|igg|fc|(?:β|beta)-(?:actin|gal.*)"
    r"|gapdh|luciferase|protein [ag]"
)
_DENIAL = re.compile(r"\b(?:not|no|neither|nor|none|fail\w*|unable|cannot|whether|if)\b")


def near_misses(placer: Placer, result: Extraction, rejected: Rejected) -> list[Evidence]:
    """As Likely evidence, with the low scores that they got."""
    if not result.record.body:
        return []
    sentences: dict[Keys, dict[Span, tuple[Pair, float]]] = defaultdict(dict)
    for pair, score in sorted(rejected, key=lambda one: -one[1]):
        keys, sentence = result.keys(pair.a, pair.b), pair.passage.sentence
        if keys[0] != keys[1] and placer.layout.section_at(sentence.start).type not in _PASSED_OVER:
            sentences[keys].setdefault(sentence, (pair, score))
    by_pair = {keys: [*own.values()] for keys, own in sentences.items()}
    return [*_further_pairs(placer, result, by_pair), *_further_methods(placer, result, by_pair)]


def _further_pairs(
    placer: Placer, result: Extraction, by_pair: dict[Keys, Rejected]
) -> Iterator[Evidence]:
    """The best sentence of each pair that the article keeps coming back to."""
    decided = (one for one in result.evidence if one.finding.claim in _DECIDED)
    known = {result.keys(one.a, one.b) for one in decided}
    named = Counter(one.protein.key for one in result.mentions if _is_recordable(one))
    weights = {
        keys: sum(score for _, score in own) * sqrt(named[keys[0]] * named[keys[1]])
        for keys, own in by_pair.items()
        if keys not in known
    }
    for keys, weight in Counter(weights).most_common(_MOST_PAIRS):
        if weight:
            yield from islice(_asserted(placer, by_pair[keys][:_SENTENCES_TRIED]), 1)


def _further_methods(
    placer: Placer, result: Extraction, by_pair: dict[Keys, Rejected]
) -> Iterator[Evidence]:
    """Sentences such as "A and B gave a FRET signal", for a pair that is established already."""
    stated, methods = Counter[Keys](), defaultdict[Keys, set[str]](set)
    for one in result.evidence:
        if one.finding.claim is Claim.ASSERTED:
            keys = result.keys(one.a, one.b)
            stated[keys] += one.finding.type == "binding" and not one.finding.is_likely
            methods[keys] |= {experiment.method for experiment in one.experiments}
    for keys in (keys for keys in by_pair if stated[keys] >= _ESTABLISHED):
        telling = [one for one in by_pair[keys] if placer.tells_of_method(one[0].passage.sentence)]
        for one in _asserted(placer, telling):
            if new := {own.method for own in one.experiments if own.method} - methods[keys]:
                methods[keys] |= new
                yield one


def _asserted(placer: Placer, rejected: Rejected) -> Iterator[Evidence]:
    for pair, score in rejected:
        passage = pair.passage
        if could_interact(pair) and not _DENIAL.search(passage.text, *passage.sentence):
            finding = Finding(LIKELY, pair.places[0].clause, (), is_likely=True)
            evidence = placer.place(Evidence(pair.a, pair.b, pair.quoted, score, finding))
            if evidence.finding.claim is Claim.ASSERTED:
                yield evidence


def _is_recordable(mention: Mention) -> bool:
    is_one = mention.protein.is_identified and not mention.is_several
    return is_one and not _TOOLS.fullmatch(mention.name)
