"""Scores the rules, and trains the shipped `paths` tier."""

from pathlib import Path

from extraction.corpora.unified_xml import read_corpora
from extraction.evaluation.systems import System, left_for
from extraction.syntax.parser import Parser
from extraction.tiers.paths.model import PathModel
from extraction.tiers.paths.tier import LearnedTier
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.tier import RuleTier


def train_tiers(data: Path, out: Path) -> None:
    parser = Parser(str(out))
    train, test = (read_corpora([data / f"ppi/AIMed-{part}.xml"]) for part in ("train", "test"))
    scores = RuleScores()
    for instance, judgement in zip(train, System("rules", parser).shipped(train), strict=True):
        if judgement.finding and judgement.is_positive:
            scores.add(judgement.finding, is_right=instance.is_interaction)
    scores.save(out / "rule_scores.json")

    aimed = [*train, *test]
    model = PathModel(documents=sorted({instance.document for instance in aimed}))
    left = left_for("paths", [RuleTier(parser, scores)], aimed)
    LearnedTier("paths", model, parser).fit(
        [one.pair for one in left], [one.is_interaction for one in left]
    )
    model.save(out / "paths.json.gz")
