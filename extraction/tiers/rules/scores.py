"""How far to trust a match: the precision that matches like it had on a labelled corpus."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from extraction.bundled import BUNDLED
from extraction.tiers import Claim, Finding
from extraction.tiers.rules.relation_words import is_physical

# The corpus marks none. They are nearly always read aright, but are often only background.
_WITH_ITSELF = 0.6


@dataclass
class RuleScores:
    counts: dict[str, list[int]] = field(default_factory=dict)  # right and wrong, by kind of match

    @classmethod
    def load(cls, path: Path = BUNDLED / "rule_scores.json") -> "RuleScores":
        return cls(json.loads(path.read_text()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.counts, sort_keys=True) + "\n")

    def add(self, finding: Finding, *, is_right: bool) -> None:
        self.counts.setdefault(_kind(finding), [0, 0])[not is_right] += 1

    def of(self, finding: Finding, is_of_one_protein: bool) -> float:
        if finding.claim is not Claim.ASSERTED:
            return 0.0
        if is_of_one_protein:
            return _WITH_ITSELF
        right, wrong = self.counts.get(_kind(finding), (0, 0))
        return round((right + 1) / (right + wrong + 2), 3)  # few examples pull towards one half


def _kind(finding: Finding) -> str:
    return finding.type if finding.type and not is_physical(finding.type) else finding.finder
