"""Makes a tier of a model that reads only the words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from extraction.batching import in_batches
from extraction.syntax.parser import Parser
from extraction.tiers import Finding, Judgement, Pair
from extraction.tiers.fcg.described import Described
from extraction.tiers.fcg.word_model import WordModel
from extraction.tiers.pair_paths import could_interact, is_asserted, path_between
from extraction.tiers.paths.tier import STRICT_THRESHOLD

_PAIRS_AT_ONCE = 2000


@dataclass
class WordTier:
    """With a parser it is strict: it accepts little, and nothing that is negated or hedged.

    Without one it is the paper's system: no syntax, and the threshold that is best for F1.
    """

    name: str
    model: WordModel
    parser: Parser | None
    describe: Callable[[Sequence[Pair]], Described] = Described

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        scores: dict[Pair, float] = {}
        candidates = filter(could_interact, pairs) if self.parser else pairs
        for batch in in_batches(candidates, _PAIRS_AT_ONCE):
            scores.update(zip(batch, self.model.scores(self.describe(batch)).tolist(), strict=True))
        threshold = STRICT_THRESHOLD if self.parser else self.model.best_threshold
        accepted = [pair for pair, score in scores.items() if score > threshold]
        if self.parser:
            self.parser.add_graphs(pair.places[0].clause for pair in accepted)
            scores |= {pair: 0.0 for pair in accepted if not is_asserted(pair, path_between(pair))}
        findings = {pair: self._finding(pair) for pair in accepted if scores[pair]}
        return [Judgement(round(scores.get(pair, 0.0), 5), findings.get(pair)) for pair in pairs]

    def _finding(self, pair: Pair) -> Finding:
        lexical = self.model.lexical if self.parser else None  # only curators are shown words
        weights = lexical.heaviest_words(pair) if lexical else ()
        return Finding(self.name, pair.places[0].clause, (), weights=weights)
