"""How likely a paper is to hold an interaction that a database would record."""

import re

from extraction.articles.pair_features import Features
from extraction.articles.weights import PROMISE, bundled_weights, chance, log_odds
from extraction.readers.record import Record
from extraction.results import Extraction

_WORD = re.compile(r"[a-z]{3,}")
_READ = 3000  # characters: a long abstract, or the start of a body that has none
_STEM = 8
_OF_A_REVIEW = 0.05  # databases take interactions only from the papers that show them


def promise_of(result: Extraction) -> float:
    if result.record.is_notice:
        return 0.0
    weights = bundled_weights(PROMISE)
    promise = chance(weights["paper"], paper_features(result, weights["words"]))
    return round(promise * (_OF_A_REVIEW if result.record.is_review else 1), 4)


def paper_features(result: Extraction, word_weights: Features) -> Features:
    return {
        "bias": 1,
        "words": log_odds(word_weights, word_features(result.record)),
        "best pair": max((one.in_paper for one in result.evidence), default=0),
    }


def word_features(record: Record) -> Features:
    text = f"{record.title} {(record.abstract or record.body)[:_READ]}".lower()
    return dict.fromkeys([word[:_STEM] for word in _WORD.findall(text)], 1)
