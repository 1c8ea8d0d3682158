"""Everything that the review screen shows of one sentence."""

from dataclasses import dataclass

from curation.models.relations import Evidence
from curation.presentation.diagram import Diagram, diagram_of
from curation.presentation.marks import Piece, marked
from extraction import catalogue
from extraction.rules.patterns import RULES

DESCRIPTIONS = {**catalogue.DESCRIPTIONS, **{rule.name: rule.description for rule in RULES}}


@dataclass(frozen=True)
class Card:
    evidence: Evidence

    @property
    def pieces(self) -> list[Piece]:
        return list(marked(self.evidence, self.evidence.sentence_span))

    @property
    def diagram(self) -> Diagram:
        return diagram_of(self.evidence)

    @property
    def description(self) -> str:
        return DESCRIPTIONS.get(self.evidence.finder, "")

    @property
    def direction(self) -> tuple[str, str] | None:
        """The names of the protein that acts and of the one acted on."""
        if not self.evidence.agent:
            return None
        a, b = (span.of(self.evidence.abstract.record.text) for span in self.evidence.spans)
        return (a, b) if self.evidence.agent == "a" else (b, a)
