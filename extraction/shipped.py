"""Loads the tiers of the catalogue."""

from functools import cache

from extraction.bundled import BUNDLED
from extraction.learning.learned_tier import LearnedTier
from extraction.learning.model_files import model_from
from extraction.learning.path_model import PathModel
from extraction.learning.word_model import WordModel
from extraction.learning.word_tier import WordTier
from extraction.rules.scores import RuleScores
from extraction.rules.tier import RuleTier
from extraction.syntax.parser import Parser
from extraction.tiers import Tier


@cache
def shipped_path_model() -> PathModel:
    return PathModel.load(BUNDLED / "paths.json.gz")


@cache
def shipped_word_model(name: str) -> WordModel:
    return model_from((BUNDLED / f"{name}.npz").read_bytes())


def documents_seen_by(name: str) -> set[str]:
    return set((shipped_path_model() if name == "paths" else shipped_word_model(name)).documents)


def shipped_tier(name: str, parser: Parser, fcg: WordModel | None = None) -> Tier:
    """`fcg` is an installation's own model, which takes the bundled one's place."""
    if name == "rules":
        return RuleTier(parser, RuleScores.load())
    if name == "paths":
        return LearnedTier(name, shipped_path_model(), parser)
    return WordTier(name, fcg if fcg and name == "fcg" else shipped_word_model(name), parser)
