"""Ranks a paper's pairs by how likely a database is to record them, and cuts off the tail."""

from dataclasses import replace

from extraction.articles.pair_features import abstract_features, body_features
from extraction.articles.weights import PAIRS, bundled_weights, chance
from extraction.results import Evidence, Extraction, Keys
from extraction.tiers import Claim

# A pair that only the body states must be among the paper's first so many.
TO_REVIEW, KEPT = 10, 25
_SUREST = 0.99


def ranked(result: Extraction) -> Extraction:
    if not result.evidence:
        return result
    in_abstract, in_body = _chances(result)
    chances = {
        keys: min(1 - (1 - in_abstract.get(keys, 0)) * (1 - in_body.get(keys, 0)), _SUREST)
        for keys in in_abstract | in_body
    }
    only_in_body = sorted(in_body.keys() - in_abstract, key=lambda keys: (-chances[keys], keys))
    places = {keys: place for place, keys in enumerate(only_in_body, len(in_abstract))}
    # However many partners a screen reports, each that is plainly stated with its method stays.
    plain = {result.keys(one.a, one.b) for one in result.evidence if _is_plain(one)}
    kept = []
    for one in result.evidence:
        keys = result.keys(one.a, one.b)
        is_in_body = one.sentence.start >= result.record.body_start
        place = places.get(keys, 0) if is_in_body and keys not in plain else 0
        if place >= KEPT and one.finding.claim is not Claim.CITED:
            continue
        if place >= TO_REVIEW and one.finding.claim is Claim.ASSERTED:
            one = replace(one, finding=replace(one.finding, is_likely=True))
        kept.append(replace(one, in_paper=round(chances.get(keys, 0) * (place < KEPT), 4)))
    return replace(result, evidence=kept)


def _chances(result: Extraction) -> list[dict[Keys, float]]:
    parts = {"abstract": abstract_features, "body": body_features}
    return [
        {keys: chance(bundled_weights(PAIRS)[part], own) for keys, own in features(result).items()}
        if part == "abstract" or result.record.body
        else {}
        for part, features in parts.items()
    ]


def _is_plain(evidence: Evidence) -> bool:
    is_sure = evidence.finding.claim is Claim.ASSERTED and not evidence.finding.is_likely
    return is_sure and any(one.method and one.figure for one in evidence.experiments)
