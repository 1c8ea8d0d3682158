"""Makes the tiers `strict` and `balanced` of the stack."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from extraction.syntax.parser import Parser
from extraction.tiers import Finding, Judgement, Pair
from extraction.tiers.catalogue import LIKELY, STACK_TIERS
from extraction.tiers.learned.adjustment import Adjustment
from extraction.tiers.learned.features import Signs
from extraction.tiers.learned.model import StackModel
from extraction.tiers.pair_paths import could_interact, words_on
from extraction.tiers.rules.relation_words import word_named


@dataclass
class StackTier:
    """It scores the rules' matches too, so that all evidence is on one scale, but keeps them."""

    model: StackModel
    parser: Parser
    tiers: Collection[str] = STACK_TIERS  # whose findings are wanted
    adjustment: Adjustment = field(default_factory=Adjustment)

    def reconsider(self, pairs: Sequence[Pair], earlier: Sequence[Judgement]) -> list[Judgement]:
        scores, signs = self.model.scored(pairs, earlier, self.parser)
        return [
            self._judgement(pair, said, float(scores[row]), signs.get(row))
            for row, (pair, said) in enumerate(zip(pairs, earlier, strict=True))
        ]

    def shown(
        self, pairs: Sequence[Pair], earlier: Sequence[Judgement]
    ) -> dict[int, tuple[list[str], float]]:
        """The signs and unadjusted score of each pair that could get a vote, by its row."""
        scores, signs = self.model.scored(pairs, earlier, self.parser)
        return {
            row: (own.named, float(scores[row]))
            for row, own in signs.items()
            if self._is_shown(earlier[row], scores[row])
        }

    def _is_shown(self, said: Judgement, score: float) -> bool:
        return said.finding is not None or score > self.model.thresholds.balanced

    def _judgement(
        self, pair: Pair, said: Judgement, score: float, signs: Signs | None
    ) -> Judgement:
        if not signs or not self._is_shown(said, score):
            return Judgement(round(score, 4), said.finding)
        # Votes are only ever on what is shown, so they say nothing of the rest.
        score = round(self.adjustment.of(signs.named, score), 4)
        if said.finding:
            return Judgement(score, said.finding)
        # Most of what the stack gets wrong from raw text has a family on one side.
        is_plain = could_interact(pair) and not any(
            m.is_several for n, m in pair.passage.proteins.items() if n in pair[1:]
        )
        if "strict" in self.tiers and score > self.model.thresholds.strict and is_plain:
            return Judgement(score, _finding("strict", pair, signs))
        if LIKELY not in self.tiers:
            return Judgement(score)
        return Judgement(score, replace(_finding(LIKELY, pair, signs), is_likely=True))


def _finding(tier: str, pair: Pair, signs: Signs) -> Finding:
    """The type is given only where the path has one relation word, or several that agree."""
    clause, start = pair.places[0]
    on_path = [clause.words[index] for index in words_on(signs.path, start)]
    named = [(word.span, known) for word in on_path if (known := word_named(word.text.lower()))]
    if len({known.type for _, known in named}) != 1:
        return Finding(tier, clause, tuple(signs.path), signs.claim)
    span, known = named[0]
    return Finding(
        tier, clause, tuple(signs.path), signs.claim, None, span, known.word_class, known.type
    )
