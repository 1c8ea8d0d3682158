"""What the pipeline says of one record, and the line that `extract` prints for it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from extraction.experiments import Experiment
from extraction.proteins.grounding import Mention
from extraction.proteins.mention_json import mention_as_json
from extraction.readers.record import Record
from extraction.readers.sections import SectionType
from extraction.text.spans import Span
from extraction.tiers import Claim, Finding
from extraction.tiers.learned.confidence import Support


@dataclass(frozen=True)
class Evidence:
    """`a` and `b` index the record's mentions."""

    a: int
    b: int
    sentence: Span
    score: float
    finding: Finding
    section: str = SectionType.ABSTRACT.value
    figure: str = ""  # that the sentence points to, or whose legend it is in
    experiments: tuple[Experiment, ...] = ()
    in_paper: float = 0.0  # how likely a database is to record the pair for this paper

    def as_json(self) -> dict[str, Any]:
        finding, words = self.finding, self.finding.clause.words
        return {
            "a": self.a,
            "b": self.b,
            "sentence": self.sentence,
            "tier": finding.tier,
            "rule": finding.rule,
            "score": self.score,
            "likely": finding.is_likely,
            "claim": finding.claim,
            "trigger": finding.trigger,
            "class": finding.word_class,
            "type": finding.type,
            "agent": finding.agent,
            "arcs": [
                {"head": words[head].span, "dependent": words[dependent].span, "label": label}
                for head, dependent, label in finding.arcs
            ],
        }


@dataclass(frozen=True)
class Extraction:
    record: Record
    mentions: list[Mention]
    evidence: list[Evidence]
    skipped: list[Span]  # sentences too long to search for pairs
    promise: float = 0.0  # how likely the paper is to hold an interaction

    def as_json(self) -> dict[str, Any]:
        text = self.record.text
        return {
            "pmid": self.record.pmid,
            "title": self.record.title,
            "abstract": self.record.abstract,
            "mentions": [mention_as_json(mention, text) for mention in self.mentions],
            "evidence": [evidence.as_json() for evidence in self.evidence],
            "relations": [
                {"a": a, "b": b, "confidence": round(support.confidence, 4)}
                for (a, b), support in self.relations()
            ],
            "skipped": self.skipped,
        }

    def relations(self) -> list[tuple[tuple[str, str], Support]]:
        """The pairs of keys that have asserted evidence, best first."""
        sentences: dict[tuple[str, str], dict[Span, float]] = defaultdict(dict)
        denied = set()
        for one in self.evidence:
            a, b = sorted(self.mentions[end].protein.key for end in (one.a, one.b))
            if one.finding.claim is Claim.ASSERTED:
                scores = sentences[a, b]
                scores[one.sentence] = max(one.score, scores.get(one.sentence, 0))
            elif one.finding.claim is Claim.NEGATED:
                denied.add((a, b))
        supports = (
            (keys, Support.of([*scores.values()], [0], [0] if keys in denied else []))
            for keys, scores in sentences.items()
        )
        return sorted(supports, key=lambda one: -one[1].log_odds())
