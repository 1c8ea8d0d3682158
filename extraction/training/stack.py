"""Trains the shipped stack and the weighted vote, and prints their figures."""

import json
import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from extraction.corpora.unified_xml import Instance, read_corpora, read_sentences
from extraction.errors import UserError
from extraction.evaluation.raw_text import RawText
from extraction.evaluation.report import figure, markdown_table
from extraction.evaluation.scores import score_judgements
from extraction.evaluation.systems import System, folds_by_document
from extraction.fitting.stack import fit_stack
from extraction.pipeline import load_pipeline
from extraction.syntax.parser import Parser
from extraction.tiers import Claim, Judgement
from extraction.tiers.catalogue import STACK_TIERS
from extraction.tiers.learned.adjustment import Adjustment, Example, learn
from extraction.tiers.learned.confidence import Support, fit_weights
from extraction.tiers.learned.files import stack_as_bytes
from extraction.tiers.learned.regression import probability
from extraction.tiers.learned.tier import StackTier
from extraction.tiers.registry import shipped_rules, shipped_stack
from extraction.training.rules_and_paths import record_measured

_TIERS = ("rules", *STACK_TIERS)
_VOTES = (0, 100, 300, 1000)


def train_stack(data: Path, out: Path) -> None:
    parser = Parser(str(out))
    files = [data / f"ppi/AIMed-{part}.xml" for part in ("train", "test")]
    aimed = read_corpora(files)
    model = fit_stack(aimed, shipped_rules(parser).judge([i.pair for i in aimed]), parser)
    model.documents = sorted({instance.document for instance in aimed})
    (out / "stack.npz").write_bytes(stack_as_bytes(model))

    raw = RawText(read_sentences(files), aimed, load_pipeline())
    both = System("strict+balanced", parser).cross_validated(aimed, 10, [*aimed, *raw.instances])
    judgements, tested = both[: len(aimed)], len(aimed) - len(read_corpora(files[1:]))
    rows = [
        [tier, *_figures(*scored)]
        for tier in _TIERS
        for own in [_up_to(tier, both)]
        for scored in (
            (aimed, own[: len(aimed)]),
            (aimed[tested:], own[tested : len(aimed)]),
            raw.scored(own[len(aimed) :]),
        )
    ]
    print("In turn: all of AIMed, AIMed-test's pairs, and all of it from raw text.")
    print(markdown_table(("system", "TP", "FP", "precision", "recall", "F1", "AUC"), rows))
    record_measured(out, aimed, judgements, list(_TIERS))
    supports, labels, documents = _relations(aimed, judgements)
    (out / "confidence.json").write_text(json.dumps(fit_weights(supports, labels)) + "\n")
    print(_vote_against_best(supports, labels, documents))


def _up_to(last: str, judgements: Sequence[Judgement]) -> list[Judgement]:
    tiers = _TIERS[: _TIERS.index(last) + 1]
    return [j if j.finding and j.finding.tier in tiers else Judgement(j.score) for j in judgements]


def _figures(instances: Sequence[Instance], judgements: Sequence[Judgement]) -> list[object]:
    """Counts, precision and recall per relation; F1 and AUC per instance."""
    scores = score_judgements(instances, judgements)
    relation, instance = scores["relation", 1], scores["instance", 1]
    measures = (relation, "precision"), (relation, "recall"), (instance, "f1"), (instance, "auc")
    figures = (figure(score.measure(name), score.intervals.get(name)) for score, name in measures)
    return [relation.counts.right, relation.counts.wrong, *figures]


def _relations(
    instances: Sequence[Instance], judgements: Sequence[Judgement]
) -> tuple[list[Support], list[bool], list[str]]:
    """Those that a curator would be shown, with one of their documents."""
    grouped = defaultdict(list)
    for instance, judgement in zip(instances, judgements, strict=True):
        grouped[instance.relation].append((instance, judgement))
    supports, labels, documents = [], [], []
    for own in grouped.values():
        asserted = sorted(
            (j.score, i.document, id(i.pair.passage)) for i, j in own if j.is_positive
        )
        denying = {i.document for i, j in own if j.finding and j.finding.claim is Claim.NEGATED}
        if scores := {sentence: score for score, _, sentence in asserted}.values():
            supports.append(Support.of(list(scores), (one for _, one, _ in asserted), denying))
            labels.append(any(instance.is_interaction for instance, _ in own))
            documents.append(asserted[-1][1])
    return supports, labels, documents


def _vote_against_best(supports: list[Support], labels: list[bool], documents: list[str]) -> str:
    """The vote's weights are fitted without the documents that they are tried on."""
    folds = {document: number % 10 for number, document in enumerate(sorted(set(documents)))}
    rows = list(zip(supports, labels, (folds[one] for one in documents), strict=True))
    weights = [
        fit_weights(*zip(*((s, label) for s, label, fold in rows if fold != held), strict=True))
        for held in range(10)
    ]
    rankings = {
        "any one instance": [fmean(labels)] * len(rows),
        "the best instance": [support.best for support in supports],
        "the weighted vote": [probability(s.log_odds(weights[fold])) for s, _, fold in rows],
    }
    marks = roc_auc_score, average_precision_score, brier_score_loss
    return markdown_table(
        (f"{len(rows)} relations", "AUC", "average precision", "Brier score"),
        ([name, *(f"{mark(labels, own):.3f}" for mark in marks)] for name, own in rankings.items()),
    )


def replay_votes(data: Path) -> None:
    """BioInfer's labels stand in for votes, but for the few documents that AIMed has too."""
    parser, model = Parser("bundled"), shipped_stack()
    bioinfer = read_corpora([data / "ppi/BioInfer-train.xml"])
    corpus = [one for one in bioinfer if one.document not in model.documents]
    rules, tier = shipped_rules(parser), StackTier(model, parser)
    folds = []
    for voted, later in folds_by_document(corpus, 10):
        pairs = [one.pair for one in voted]
        examples = [
            Example(voted[row].document, signs, score, voted[row].is_interaction)
            for row, (signs, score) in tier.shown(pairs, rules.judge(pairs)).items()
        ]
        random.Random(0).shuffle(examples)
        folds.append((examples, later, rules.judge([one.pair for one in later])))
    table = []
    for votes in _VOTES:
        judged, adopted = [], 0
        for examples, later, earlier in folds:
            tier.adjustment = _adopted(examples[:votes])
            adopted += bool(tier.adjustment.weights)
            judged.append((later, tier.reconsider([one.pair for one in later], earlier)))
        cast = min(len(examples[:votes]) for examples, *_ in folds)
        table.append([cast, adopted, *_queue_figures(judged)])
    header = ("votes", "adopted in 10", "AUC of the queue", "strict precision", "strict recall")
    print(markdown_table(header, table))


def _adopted(examples: list[Example]) -> Adjustment:
    try:
        lesson = learn(examples, Adjustment())
    except UserError:
        return Adjustment()
    return lesson.adjustment if lesson.is_better else Adjustment()


def _queue_figures(judged: list[tuple[Sequence[Instance], list[Judgement]]]) -> list[str]:
    """Each fold has a model of its own, so relations are ordered within their fold only."""
    in_order = []
    for fold in judged:
        supports, labels, _ = _relations(*fold)
        ranked = [(one.log_odds(), label) for one, label in zip(supports, labels, strict=True)]
        in_order += [
            (true > false) + (true == false) / 2
            for (true, is_true), (false, is_also) in product(ranked, ranked)
            if is_true and not is_also
        ]
    instances = [one for later, _ in judged for one in later]
    strict = _up_to("strict", [one for _, judgements in judged for one in judgements])
    counts = score_judgements(instances, strict, intervals=False)["relation", 1].counts
    return [figure(one) for one in (fmean(in_order), counts.precision, counts.recall)]
