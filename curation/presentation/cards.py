"""Everything that the review screen shows of one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from curation.models.relations import Evidence, Pending, Relation, Side
from curation.models.votes import Vote
from curation.presentation.diagram import Diagram, diagram_of
from curation.presentation.experiments import ShownExperiments
from curation.presentation.marks import Piece, quoted
from extraction.counts import Counts
from extraction.text.spans import Span
from extraction.tiers import catalogue
from extraction.tiers.rules.patterns import RULES

DESCRIPTIONS = {**catalogue.DESCRIPTIONS, **{rule.name: rule.description for rule in RULES}}


@dataclass(frozen=True)
class Card:
    evidence: Evidence
    votes: Sequence[Vote] = ()  # that the reader may see
    judged_as: Sequence[Relation] = ()  # other pairs, whose votes no longer count
    record: Counts | None = None  # of its rule or tier, with these curators
    shift: int | None = None  # from its offsets to those of the text beside it

    @property
    def is_contested(self) -> bool:
        """An administrator's vote on it is a ruling."""
        return self.evidence.is_ruled or self.evidence.pending == Pending.DISPUTED

    @property
    def pieces(self) -> list[Piece]:
        return quoted(self.evidence)

    @property
    def diagram(self) -> Diagram:
        return diagram_of(self.evidence)

    @property
    def in_text(self) -> str:
        """For the page's script: where its two names and its one or two sentences stand."""
        if self.shift is None:
            return ""
        spans = (*self.evidence.spans, *self.evidence.quoted_spans)
        return " ".join(str(edge + self.shift) for span in spans for edge in span)

    @property
    def sides(self) -> list[Side]:
        return sorted(map(self.evidence.side, "ab"), key=lambda side: side.start)

    @property
    def names(self) -> list[tuple[Side, bool]]:
        """The one or two, each with whether a curator has said what it means."""
        sides = {side.start: side for side in reversed(self.sides)}
        return [
            (side, getattr(self.evidence, f"{side.letter}_is_set", False))
            for _, side in sorted(sides.items())
        ]

    def experiments_for(self, reader_id: int) -> ShownExperiments:
        own = (vote for vote in self.votes if vote.user_id == reader_id and vote.evidence_id)
        return ShownExperiments.of(self.evidence, next(own, None))

    @property
    def weighed_words(self) -> list[tuple[str, float]]:
        text = self.evidence.abstract.text
        weights = self.evidence.graph.get("weights", ())
        return [(Span(*span).of(text), weight) for span, weight in weights]

    @property
    def finder_name(self) -> str:
        return self.evidence.finder if self.evidence.tier == "rules" else "this tier"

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
