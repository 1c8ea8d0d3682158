"""What the pipeline says of one record, and the line that `extract` prints for it."""

from dataclasses import dataclass
from typing import Any

from extraction.experiments import Experiment
from extraction.proteins.grounding import Mention
from extraction.proteins.mention_json import mention_as_json
from extraction.readers.record import Record
from extraction.readers.sections import Section, SectionType
from extraction.text.spans import Span
from extraction.tiers import Claim, Finding

Keys = tuple[str, str]  # of a pair's proteins, in alphabetical order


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
            "section": self.section,
            "figure": self.figure or None,
            "methods": list(dict.fromkeys(one.method for one in self.experiments if one.method)),
            "experiments": [experiment.as_json() for experiment in self.experiments],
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
            "body": self.record.body,
            "sections": [section._asdict() for section in sections_in_text(self.record)],
            "mentions": [mention_as_json(mention, text) for mention in self.mentions],
            "evidence": [evidence.as_json() for evidence in self.evidence],
            "relations": [
                {"a": a, "b": b, "confidence": confidence}
                for (a, b), confidence in self.relations()
            ],
            "promise": self.promise,
            "skipped": self.skipped,
        }

    def keys(self, a: int, b: int) -> Keys:
        first, second = self.mentions[a].protein.key, self.mentions[b].protein.key
        return (first, second) if first <= second else (second, first)

    def relations(self) -> list[tuple[Keys, float]]:
        """The pairs that have asserted evidence, best first."""
        asserted = (one for one in self.evidence if one.finding.claim is Claim.ASSERTED)
        chances = {self.keys(one.a, one.b): one.in_paper for one in asserted}
        return sorted(chances.items(), key=lambda item: -item[1])


def sections_in_text(record: Record) -> list[Section]:
    """With offsets into `record.text`, like all others."""
    shift = record.body_start
    return [one._replace(start=one.start + shift, end=one.end + shift) for one in record.sections]
