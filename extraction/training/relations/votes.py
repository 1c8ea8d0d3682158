"""Replays learning from votes. BioInfer's labels stand in for a team with looser ideas."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import brier_score_loss, roc_auc_score

from extraction.corpora.unified_xml import Instance, read_corpora
from extraction.errors import UserError
from extraction.evaluation.report import markdown_table
from extraction.evaluation.systems import folds_by_document
from extraction.syntax.parser import Parser
from extraction.tiers import Judgement
from extraction.tiers.learned.adjustment import Adjustment, Example, learn
from extraction.tiers.learned.tier import ModelTier
from extraction.tiers.registry import shipped_learned_model, shipped_rules

_VOTES, _FOLDS = (0, 100, 300), 10
_COLUMNS = ("AUC", "Brier score", "right in To review", "wrong in To review")


def replay_votes(data: Path) -> None:
    """Votes are on random sentences that the model shows. Other documents are then scored."""
    parser, corpus = Parser("bundled"), read_corpora([data / "ppi/BioInfer-train.xml"])
    tier, pairs = ModelTier(shipped_learned_model(), parser), [one.pair for one in corpus]
    earlier = dict(zip(corpus, shipped_rules(parser).judge(pairs), strict=True))
    bundled = tier.reconsider(pairs, [*earlier.values()])
    examples = [
        Example(corpus[row].document, said.features, said.score, corpus[row].is_interaction)
        for row, said in tier.shown(pairs, [*earlier.values()]).items()
        if bundled[row].is_positive
    ]
    rows = []
    for votes in _VOTES:
        judged, adopted = list[tuple[Instance, Judgement]](), 0
        for fold, (_, later) in enumerate(folds_by_document(corpus, _FOLDS)):
            unvoted = {one.document for one in later}
            voted = [one for one in examples if one.document not in unvoted]
            tier.adjustment = _adopted(random.Random(fold).sample(voted, votes))
            adopted += bool(tier.adjustment.weights)
            said = tier.reconsider([one.pair for one in later], [earlier[one] for one in later])
            judged += zip(later, said, strict=True)
        rows.append([votes, adopted, *_figures(judged)])
    print(f"{len(examples)} sentences are shown.")
    print(markdown_table(("votes", f"folds of {_FOLDS} that adopt", *_COLUMNS), rows))


def _adopted(examples: list[Example]) -> Adjustment:
    try:
        lesson = learn(examples, Adjustment())
    except UserError:
        return Adjustment()
    return lesson.adjustment if lesson.is_better else Adjustment()


def _figures(judged: Sequence[tuple[Instance, Judgement]]) -> list[object]:
    labels, scores, is_likely = np.array(
        [
            (one.is_interaction, said.score, said.finding.is_likely)
            for one, said in judged
            if said.finding and said.is_positive
        ]
    ).T
    marks = (f"{mark(labels, scores):.3f}" for mark in (roc_auc_score, brier_score_loss))
    return [*marks, *(int(own @ (1 - is_likely)) for own in (labels, 1 - labels))]
