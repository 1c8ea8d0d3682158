"""What speaks for a pair as one of its paper's findings, in the abstract and in the body."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from math import log, log1p
from typing import NamedTuple

from extraction.readers.sections import SectionType
from extraction.results import Evidence, Extraction, Keys
from extraction.tiers import Claim
from extraction.tiers.rules.relation_words import is_physical

Features = dict[str, float]
_MOST_REPEATS = 10  # more sentences than these add nothing
_RESULTS = (SectionType.RESULTS, SectionType.FIGURE, SectionType.OTHER)
_SUMMARIES = (SectionType.INTRODUCTION, SectionType.DISCUSSION)


class _Part(NamedTuple):
    """The abstract or the body."""

    result: Extraction
    pairs: dict[Keys, list[Evidence]]  # those with an asserted sentence in it
    named: Counter[str]


def abstract_features(result: Extraction) -> dict[Keys, Features]:
    record = result.record
    part = _part(result, lambda position: position < record.body_start)
    titled = {one.protein.key for one in result.mentions if one.span.start < len(record.title)}
    features = {}
    for keys, common in _common(part).items():
        own = _asserted(part.pairs[keys])
        features[keys] = common | {
            "sentences": _counted(one.sentence for one in own),
            "stated in the title": any(one.sentence.start < len(record.title) for one in own),
            "proteins in the title": sum(key in titled for key in keys),
            "stated late": max(one.sentence.start for one in own) / record.body_start,
            "rivals": log(len(part.pairs)),
        }
    return features


def body_features(result: Extraction) -> dict[Keys, Features]:
    part = _part(result, lambda position: position >= result.record.body_start)
    features = {}
    for keys, common in _common(part).items():
        own = [one for one in _asserted(part.pairs[keys]) if _is_physical(one)]
        features[keys] = common | {
            "results": _counted(one.sentence for one in own if one.section in _RESULTS),
            "summaries": _counted(one.sentence for one in own if one.section in _SUMMARIES),
            "figures": _counted(one.figure for one in own if one.figure),
            "cited": any(one.finding.claim is Claim.CITED for one in part.pairs[keys]),
        }
    return features


def _part(result: Extraction, holds: Callable[[int], bool]) -> _Part:
    pairs = defaultdict(list)
    for one in result.evidence:
        if holds(one.sentence.start):
            pairs[result.keys(one.a, one.b)].append(one)
    named = Counter(one.protein.key for one in result.mentions if holds(one.span.start))
    return _Part(result, {keys: own for keys, own in pairs.items() if _asserted(own)}, named)


def _common(part: _Part) -> dict[Keys, Features]:
    commonest, features = max(part.named.values(), default=1), {}
    for keys, evidence in part.pairs.items():
        own = _asserted(evidence)
        ends = [part.result.mentions[number] for number in (own[0].a, own[0].b)]
        rarer, commoner = sorted(log((part.named[key] + 1) / (commonest + 1)) for key in keys)
        features[keys] = {
            "bias": 1,
            "score": max(one.score for one in own),
            "physical": any(map(_is_physical, own)),
            "binding": any(one.finding.type == "binding" for one in own),
            "methods": _counted(e.method for one in own for e in one.experiments if e.method),
            "site or mutation": any(e.feature for one in own for e in one.experiments),
            "rarer name": rarer,
            "commoner name": commoner,
            "unidentified": not all(end.protein.is_identified for end in ends),
            "family": any(end.protein.is_family for end in ends),
            "with itself": keys[0] == keys[1],
        }
    return features


def _asserted(evidence: list[Evidence]) -> list[Evidence]:
    return [one for one in evidence if one.finding.claim is Claim.ASSERTED]


def _is_physical(evidence: Evidence) -> bool:
    return is_physical(evidence.finding.type or "")


def _counted(things: Iterable[object]) -> float:
    return log1p(min(len(set(things)), _MOST_REPEATS))
