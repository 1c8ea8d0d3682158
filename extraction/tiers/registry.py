"""Builds every tier from its model, for the application, `extract` and `evaluate` alike."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from extraction.bundled import BUNDLED
from extraction.syntax.parser import Parser
from extraction.tiers import AnyTier
from extraction.tiers.catalogue import LEARNED_TIERS, one_pass_each
from extraction.tiers.fcg.model_files import model_from
from extraction.tiers.fcg.tier import WordTier
from extraction.tiers.fcg.word_model import WordModel
from extraction.tiers.learned.adjustment import Adjustment
from extraction.tiers.learned.calibration import Calibration
from extraction.tiers.learned.files import model_from as learned_model_from
from extraction.tiers.learned.model import LearnedModel
from extraction.tiers.learned.tier import ModelTier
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
def shipped_learned_model() -> LearnedModel:
    calibration = Calibration(**json.loads((BUNDLED / "calibration.json").read_text()))
    return learned_model_from((BUNDLED / "learned.npz").read_bytes(), calibration)


def shipped_model(name: str) -> Any:
    if name in LEARNED_TIERS:
        return shipped_learned_model()
    if name == "rules":
        return RuleScores.load()
    return shipped_path_model() if name == "paths" else shipped_word_model(name)


def tier_of(
    name: str, model: Any, parser: Parser, asked: Collection[str] = (), own: OwnModels | None = None
) -> Any:
    """`asked` names all the tiers of the run, since one model serves two of them."""
    match model:
        case RuleScores():
            return RuleTier(parser, model)
        case LearnedModel():
            return ModelTier(model, parser, asked, (own or OwnModels()).adjustment)
        case WordModel():
            return WordTier(name, model, parser)
    return LearnedTier(name, model, parser)


def shipped_rules(parser: Parser) -> RuleTier:
    rules: RuleTier = tier_of("rules", shipped_model("rules"), parser)
    return rules


def shipped_tiers(names: Sequence[str], parser: Parser, own: OwnModels) -> dict[str, AnyTier]:
    return {
        name: tier_of(name, (name == "fcg" and own.fcg) or shipped_model(name), parser, names, own)
        for name in one_pass_each(names)
    }
