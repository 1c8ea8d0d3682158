"""Loads the tiers of the catalogue."""

from functools import cache

from extraction.bundled import BUNDLED
from extraction.learning.learned_tier import LearnedTier
from extraction.learning.path_model import PathModel
from extraction.rules.scores import RuleScores
from extraction.rules.tier import RuleTier
from extraction.syntax.parser import Parser
from extraction.tiers import Tier


@cache
def shipped_model(name: str) -> PathModel:
    return PathModel.load(BUNDLED / "paths.json.gz")


def shipped_tier(name: str, parser: Parser) -> Tier:
    if name == "rules":
        return RuleTier(parser, RuleScores.load())
    return LearnedTier(name, shipped_model(name), parser)
