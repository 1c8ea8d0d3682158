"""What the pipeline says of one record, and the line that `extract` prints for it."""

from dataclasses import dataclass
from typing import Any

from extraction.proteins.grounding import Mention
from extraction.readers.record import Record
from extraction.text.spans import Span
from extraction.tiers import Finding


@dataclass(frozen=True)
class Evidence:
    """`a` and `b` index the record's mentions."""

    a: int
    b: int
    sentence: Span
    score: float
    finding: Finding

    def as_json(self) -> dict[str, Any]:
        finding, words = self.finding, self.finding.clause.words
        return {
            "a": self.a,
            "b": self.b,
            "sentence": self.sentence,
            "tier": finding.tier,
            "rule": finding.rule,
            "score": self.score,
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

    def as_json(self) -> dict[str, Any]:
        text = self.record.text
        return {
            "pmid": self.record.pmid,
            "title": self.record.title,
            "abstract": self.record.abstract,
            "mentions": [_mention_as_json(mention, text) for mention in self.mentions],
            "evidence": [evidence.as_json() for evidence in self.evidence],
            "skipped": self.skipped,
        }


def _mention_as_json(mention: Mention, text: str) -> dict[str, Any]:
    span, protein = mention.span, mention.protein
    return {
        "start": span.start,
        "end": span.end,
        "text": span.of(text),
        "symbol": protein.symbol if protein.is_identified else None,
        "name": protein.name or None,
        "hgnc": protein.key if protein.key.startswith("HGNC:") else None,
        "ncbi_gene": protein.ncbi_gene or None,
        "uniprot": protein.uniprot or None,
        "key": protein.key,
        "species": protein.organism or None,
        "taxon": str(protein.taxon) if protein.taxon else None,
        "species_stated": mention.is_species_stated,
        "human_orthologue": protein.orthologue or None,
    }
