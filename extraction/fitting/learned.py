"""Tunes the shipped learned model on a corpus, for `evaluate`."""

import random
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np
import torch

from extraction.corpora.unified_xml import Instance
from extraction.errors import UserError
from extraction.fitting.calibration import (
    fitted_weights,
    threshold_for_f1,
    threshold_for_precision,
)
from extraction.fitting.examples import Example, unlinked
from extraction.fitting.tuning import Tuning
from extraction.syntax.parser import Parser
from extraction.tiers import Judgement
from extraction.tiers.learned.calibration import Calibration, Features
from extraction.tiers.learned.classes import PHYSICAL, among
from extraction.tiers.learned.features import features_of
from extraction.tiers.learned.model import LearnedModel, rows_by_ends
from extraction.tiers.learned.network import Network
from extraction.tiers.learned.readings import reading_of

_STRICT_PRECISION = 0.95  # of relations
_FEWEST_DOCUMENTS, _PARTS = 8, 3
_QUICK, _DEEP = (4, 1.5e-3), (2, 1e-3)  # passes and rate


def tuned_model(
    start: LearnedModel, train: Sequence[Instance], earlier: Sequence[Judgement], parser: Parser
) -> LearnedModel:
    """`earlier` is what the rules say of the pairs.

    Each of three copies leaves a third of the documents out, and its scores on those teach the
    calibration. Networks tuned from one start can then be averaged.
    """
    documents = sorted({one.document for one in train})
    if len({one.document for one in train if one.is_interaction}) < _FEWEST_DOCUMENTS:
        raise UserError(f"Training takes interactions in {_FEWEST_DOCUMENTS} documents.")
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    torch.set_num_threads(1)  # threads gain little at this size
    parser.add_graphs(clause for one in train for clause in one.pair.passage.clauses)
    copies, features = [], dict[int, Features]()
    for part in range(_PARTS):
        left_out = set(documents[part::_PARTS])
        examples = _examples(start, [one for one in train if one.document not in left_out])
        quick, deep = _tuned(start.quick, examples, *_QUICK), _tuned(start.deep, examples, *_DEEP)
        copies.append(replace(start, quick=quick, deep=deep))
        rows = [row for row, one in enumerate(train) if one.document in left_out]
        pairs, said = [train[row].pair for row in rows], [earlier[row] for row in rows]
        own = features_of(pairs, said, copies[-1].opinions(pairs, said, parser))
        features |= {rows[index]: one for index, one in own.items()}
    return replace(
        start,
        quick=_averaged([one.quick for one in copies]),
        deep=_averaged([one.deep for one in copies]),
        calibration=_calibration(train, features),
    )


def _examples(model: LearnedModel, instances: Sequence[Instance]) -> list[Example]:
    """Whatever the corpus calls an interaction is taught as something physical."""
    examples = []
    for passage, own in rows_by_ends([one.pair for one in instances]).items():
        example = unlinked(reading_of(passage, [*own], model.vocabulary), model.style, PHYSICAL)
        example.belief[:] = [
            any(instances[r].is_interaction for r in same) for same in own.values()
        ]
        example.stated[example.belief > 0] = among(PHYSICAL)
        examples.append(example)
    return examples


def _tuned(start: Network, examples: list[Example], passes: int, rate: float) -> Network:
    network = deepcopy(start)
    tuning = Tuning(network, passes, rate)
    for _ in range(passes):
        tuning.learn([one for one in examples if random.random() < one.worth])
    return network


def _averaged(networks: list[Network]) -> Network:
    with torch.no_grad():
        for first, *others in zip(*(one.parameters() for one in networks), strict=True):
            first.copy_(torch.stack([first, *others]).mean(0))
    return networks[0]


def _calibration(train: Sequence[Instance], features: dict[int, Features]) -> Calibration:
    labels = [train[row].is_interaction for row in features]
    calibration = Calibration(fitted_weights([*features.values()], labels))
    scores = list(map(calibration.score, features.values()))
    best: dict[frozenset[str], float] = defaultdict(float)
    for row, score in zip(features, scores, strict=True):
        best[train[row].relation] = max(best[train[row].relation], score)
    true = {one.relation for one in train if one.is_interaction}
    positives = sum(one.is_interaction for one in train)
    balanced = threshold_for_f1([*zip(scores, labels, strict=True)], positives)
    relations = [(score, relation in true) for relation, score in best.items()]
    strict = max(threshold_for_precision(relations, [], _STRICT_PRECISION), balanced)
    # The rules alone hardly reach that precision, so their matches get no easier test.
    return calibration._replace(strict=strict, balanced=balanced, doubtful=strict)
