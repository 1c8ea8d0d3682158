"""Everything that the review screen shows of one sentence."""

from dataclasses import dataclass

from curation.models.relations import Evidence, Side
from curation.presentation.diagram import Diagram, diagram_of
from curation.presentation.marks import Piece, marked
from extraction import catalogue
from extraction.rules.patterns import RULES
from extraction.text.spans import Span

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
    def sides(self) -> list[Side]:
        return sorted(map(self.evidence.side, "ab"), key=lambda side: side.start)

    @property
    def weighed_words(self) -> list[tuple[str, float]]:
        text = self.evidence.abstract.record.text
        weights = self.evidence.graph.get("weights", ())
        return [(Span(*span).of(text), weight) for span, weight in weights]

    @property
    def description(self) -> str:
        return DESCRIPTIONS.get(self.evidence.finder, "")

    @property
    def direction(self) -> tuple[str, str] | None:
        """The names of the protein that acts and of the one acted on."""
        if not self.evidence.agent:
            return None
        a, b = self.evidence.a_name, self.evidence.b_name
        return (a, b) if self.evidence.agent == "a" else (b, a)
