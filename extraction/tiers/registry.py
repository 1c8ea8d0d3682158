"""Loads the tiers of the catalogue."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from extraction.bundled import BUNDLED
from extraction.syntax.parser import Parser
from extraction.tiers import AnyTier
from extraction.tiers.catalogue import STACK_TIERS, one_pass_each
from extraction.tiers.fcg.model_files import model_from
from extraction.tiers.fcg.tier import WordTier
from extraction.tiers.fcg.word_model import WordModel
from extraction.tiers.learned.adjustment import Adjustment
from extraction.tiers.learned.files import stack_from
from extraction.tiers.learned.model import StackModel
from extraction.tiers.learned.parse_filter import worth_parsing
from extraction.tiers.learned.tier import StackTier
from extraction.tiers.paths.model import PathModel
from extraction.tiers.paths.tier import LearnedTier
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.tier import RuleTier


class OwnModels(NamedTuple):
    """What an installation has made of the bundled models."""

    fcg: WordModel | None = None
    adjustment: Adjustment = Adjustment()


@cache
def shipped_path_model() -> PathModel:
    return PathModel.load(BUNDLED / "paths.json.gz")


@cache
def shipped_word_model(name: str) -> WordModel:
    return model_from((BUNDLED / f"{name}.npz").read_bytes())


@cache
def shipped_stack() -> StackModel:
    return stack_from((BUNDLED / "stack.npz").read_bytes())


def documents_seen_by(name: str) -> set[str]:
    if name in STACK_TIERS:
        return set(shipped_stack().documents)
    return set((shipped_path_model() if name == "paths" else shipped_word_model(name)).documents)


def shipped_rules(parser: Parser) -> RuleTier:
    return RuleTier(parser, RuleScores.load(), worth_parsing)


def shipped_tiers(names: Sequence[str], parser: Parser, own: OwnModels) -> dict[str, AnyTier]:
    def load(name: str) -> AnyTier:
        if name == "rules":
            return shipped_rules(parser)
        if name in STACK_TIERS:
            return StackTier(shipped_stack(), parser, names, own.adjustment)
        if name == "paths":
            return LearnedTier(name, shipped_path_model(), parser)
        model = own.fcg if own.fcg and name == "fcg" else shipped_word_model(name)
        return WordTier(name, model, parser)

    return {name: load(name) for name in one_pass_each(names)}
