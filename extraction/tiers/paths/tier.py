"""Makes a tier of any classifier of parsed pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from extraction.syntax.parser import Parser
from extraction.tiers import Finding, Judgement, Pair
from extraction.tiers.pair_paths import path_between

# For calibrated scores, this prices a wrong interaction at two missed ones.
STRICT_THRESHOLD = 2 / 3


class Classifier(Protocol):
    threshold: float = 0.5  # a pair that scores more is taken to interact

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None: ...

    def scores(self, pairs: Sequence[Pair]) -> Sequence[float]:
        """From 0 to 1."""


@dataclass
class LearnedTier:
    name: str
    classifier: Classifier
    parser: Parser

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        self._parse(pairs)
        self.classifier.fit(pairs, labels)

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        self._parse(pairs)
        scores = map(float, self.classifier.scores(pairs) if pairs else ())
        return [
            Judgement(score, self._finding(pair) if score > self.classifier.threshold else None)
            for pair, score in zip(pairs, scores, strict=True)
        ]

    def _parse(self, pairs: Sequence[Pair]) -> None:
        self.parser.add_graphs(place.clause for pair in pairs for place in pair.places)

    def _finding(self, pair: Pair) -> Finding:
        return Finding(self.name, pair.places[0].clause, tuple(path_between(pair)))
