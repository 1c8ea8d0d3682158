"""Scores the rules, trains the shipped `paths` tier, and records what both measure."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from extraction.corpora.unified_xml import Instance, read_corpora
from extraction.evaluation.scores import counts_by_finder
from extraction.evaluation.systems import System, left_for
from extraction.syntax.parser import Parser
from extraction.tiers import Judgement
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

    aimed, system = [*train, *test], System("rules+paths", parser)
    model = PathModel(documents=sorted({instance.document for instance in aimed}))
    left = left_for("paths", [RuleTier(parser, scores)], aimed)
    LearnedTier("paths", model, parser).fit(
        [one.pair for one in left], [one.is_interaction for one in left]
    )
    model.save(out / "paths.json.gz")

    record_measured(out, aimed, system.cross_validated(aimed, 10), ["rules", "paths"])


def record_measured(
    out: Path, instances: Sequence[Instance], judgements: Sequence[Judgement], tiers: list[str]
) -> None:
    """The other tiers' figures stay as they are."""
    by_tier, path = counts_by_finder(instances, judgements, by_rule=False), out / "measured.json"
    measured = json.loads(path.read_text()) if path.exists() else {}
    for tier in tiers:
        measured[tier] = {level: asdict(counts) for level, counts in by_tier[tier].items()}
    path.write_text(json.dumps(measured, indent=1) + "\n")
