"""Makes the tiers `strict` and `balanced` of the learned model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from math import exp
from typing import NamedTuple

from extraction.syntax.parser import Parser
from extraction.tiers import Claim, Finding, Judgement, Pair
from extraction.tiers.catalogue import LEARNED_TIERS, LIKELY, STRICT
from extraction.tiers.learned.adjustment import Adjustment
from extraction.tiers.learned.calibration import Features
from extraction.tiers.learned.classes import CLASSES
from extraction.tiers.learned.features import features_of
from extraction.tiers.learned.findings import finding_of, type_of
from extraction.tiers.learned.model import LearnedModel, Opinion
from extraction.tiers.learned.regression import probability
from extraction.tiers.rules.relation_words import is_physical

_UNLEARNT_TYPES = ("cleavage", "degradation", "dissociation")


class Assessment(NamedTuple):
    opinion: Opinion
    score: float  # before any learning from votes

    @property
    def features(self) -> Features:
        """Those that votes can give a weight to. A few hundred votes cannot fit many more."""
        classes = zip(CLASSES, self.opinion.classes.tolist(), strict=True)
        return {f"type {type_of(self.opinion)}": 1} | {name: exp(own) for name, own in classes}


@dataclass
class ModelTier:
    """It scores the rules' matches too, so that all evidence is on one scale."""

    model: LearnedModel
    parser: Parser
    tiers: Collection[str] = LEARNED_TIERS  # whose findings are wanted
    adjustment: Adjustment = field(default_factory=Adjustment)

    def reconsider(self, pairs: Sequence[Pair], earlier: Sequence[Judgement]) -> list[Judgement]:
        scores, shown = self._assessed(pairs, earlier)
        judgements = [
            _unjudged(pair, said) if said.finding else Judgement(round(score, 4))
            for pair, said, score in zip(pairs, earlier, scores, strict=True)
        ]
        for row, assessment in shown.items():
            judgements[row] = self._judgement(pairs[row], earlier[row], assessment)
        return judgements

    def shown(self, pairs: Sequence[Pair], earlier: Sequence[Judgement]) -> dict[int, Assessment]:
        """Each pair that could get a vote, by its row."""
        return self._assessed(pairs, earlier)[1]

    def _assessed(
        self, pairs: Sequence[Pair], earlier: Sequence[Judgement]
    ) -> tuple[list[float], dict[int, Assessment]]:
        calibration = self.model.calibration
        opinions = self.model.opinions(pairs, earlier, self.parser)
        scores, shown = [probability(odds) for odds in opinions.odds.tolist()], {}
        for row, features in features_of(pairs, earlier, opinions).items():
            scores[row] = calibration.score(features)
            found = earlier[row].finding
            if is_judged(pairs[row], found) and (found or scores[row] > calibration.balanced):
                shown[row] = Assessment(opinions.opened[row], scores[row])
        return scores, shown

    def _judgement(self, pair: Pair, said: Judgement, assessment: Assessment) -> Judgement:
        # Votes are only ever on what is shown, so they say nothing of the rest.
        score = assessment.score
        if self.adjustment.weights:
            score = self.adjustment.of(assessment.features, score)
        score = round(score, 4)
        if found := said.finding:
            return Judgement(score, self._revised(found, pair, assessment.opinion, score))
        is_sure = score > self.model.calibration.strict
        tier = STRICT if is_sure and STRICT in self.tiers else LIKELY
        finding = finding_of(tier, pair, assessment.opinion) if tier in self.tiers else None
        return Judgement(score, finding and replace(finding, is_likely=tier == LIKELY))

    def _revised(self, found: Finding, pair: Pair, opinion: Opinion, score: float) -> Finding:
        """An earlier finding keeps its name and its graph."""
        calibration = self.model.calibration
        if found.claim is not Claim.ASSERTED:
            return found
        if is_physical(found.type or ""):
            return replace(found, is_likely=score <= min(calibration.doubtful, calibration.strict))
        # "A activates B by binding its tail" states more than an effect.
        if score > calibration.balanced and (own := finding_of(found.tier, pair, opinion)):
            is_likely = score <= calibration.strict
            return replace(found, type=own.type, agent=own.agent, is_likely=is_likely)
        return found


def is_judged(pair: Pair, found: Finding | None) -> bool:
    """Its corpora do not mark these, so a rule that finds one keeps its own score."""
    return not pair.is_of_one_protein and (not found or found.type not in _UNLEARNT_TYPES)


def _unjudged(pair: Pair, said: Judgement) -> Judgement:
    """ "A forms dimers" reports something, while "A dimerization" mostly takes it for granted."""
    if said.finding and said.is_positive and pair.a == pair.b and said.finding.rule != "R1":
        return said._replace(finding=replace(said.finding, is_likely=True))
    return said
