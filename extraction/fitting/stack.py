"""Trains the stack. Each layer, and the thresholds, learn from scores on unseen documents."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extraction.corpora.unified_xml import Instance
from extraction.errors import UserError
from extraction.fitting.networks import fit, shuffled_batches
from extraction.syntax.parser import Parser
from extraction.tiers import Claim, Judgement
from extraction.tiers.fcg.described import Described, Floats, Labelled
from extraction.tiers.fcg.ngrams import Numbers
from extraction.tiers.learned.features import Company, Signs
from extraction.tiers.learned.forest import Forest
from extraction.tiers.learned.model import (
    Linear,
    StackModel,
    Thresholds,
    closed_scores,
    open_rows,
    table_of,
)
from extraction.tiers.learned.regression import corrections, log_odds
from extraction.tiers.learned.word_network import UNREAD, Reader, Readings, pretrained_reader
from extraction.tiers.pair_paths import could_interact

_STRICT_PRECISION = 0.85  # of the relations that it adds to those of the rules
_LEVELS = [level / 100 for level in range(10, 100)]
_FEWEST_DOCUMENTS = 8
_EPOCHS, _RATE = 5, 2e-3


def fit_stack(
    train: Sequence[Instance], earlier: Sequence[Judgement], parser: Parser
) -> StackModel:
    """`earlier` is what the rules say of the pairs."""
    if len({one.document for one in train if one.is_interaction}) < _FEWEST_DOCUMENTS:
        raise UserError(f"Training the stack takes interactions in {_FEWEST_DOCUMENTS} documents.")
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)  # threads gain nothing at this size
    pairs, labels = [one.pair for one in train], np.array([one.is_interaction for one in train])
    labelled = Labelled(pairs, Described([]), labels, [one.document for one in train])
    readers = []

    def read_unseen(seen: Numbers, unseen: Numbers) -> Floats:
        readers.append(_tuned(Readings([pairs[row] for row in seen]), labels[seen]))
        return readers[-1].scores(Readings([pairs[row] for row in unseen]))

    read = labelled.held_out(read_unseen)
    rows = np.flatnonzero(read != UNREAD).tolist()
    parser.add_graphs(pairs[row].places[0].clause for row in rows)
    signs = {row: Signs(pairs[row]) for row in rows}
    parse, parsed = _fit_parse(labelled, signs)

    opened = {row: signs[row] for row in open_rows(read, earlier)}
    is_open = np.isin(np.arange(len(pairs)), list(opened))
    own = table_of(opened, Company(pairs, earlier, read), read, parsed[is_open])
    table = np.zeros((len(pairs), own.shape[1]), own.dtype)
    table[is_open] = own

    def score_unseen(seen: Numbers, unseen: Numbers) -> Floats:
        seen = seen[is_open[seen]]
        return Forest.fit(table[seen], labels[seen]).probabilities(table[unseen])

    scores = np.where(is_open, labelled.held_out(score_unseen), closed_scores(read, earlier))
    thresholds = _thresholds(train, earlier, scores, opened)
    return StackModel(_averaged(readers), parse, Forest.fit(own, labels[is_open]), thresholds)


def _tuned(readings: Readings, labels: NDArray[np.bool_]) -> Reader:
    reader, clauses = pretrained_reader().for_tuning(), readings.clauses
    wanted = [[[float(labels[rows].any())] for rows in own] for own in readings.rows]
    fit(
        reader,
        batches=lambda: shuffled_batches([len(clause.words) for clause in clauses], 600),
        loss=lambda batch: reader.loss(
            [clauses[index] for index in batch], [row for index in batch for row in wanted[index]]
        ),
        epochs=_EPOCHS,
        rate=_RATE,
    )
    return reader


def _averaged(readers: list[Reader]) -> Reader:
    """Networks tuned from one start can be averaged: an ensemble at the price of one."""
    states, mean = [reader.state_dict() for reader in readers], Reader()
    mean.load_state_dict({key: torch.stack([s[key] for s in states]).mean(0) for key in states[0]})
    return mean


def _fit_parse(labelled: Labelled, signs: dict[int, Signs]) -> tuple[Linear, Floats]:
    vectorizer = DictVectorizer()
    named = (signs[row].named if row in signs else () for row in range(len(labelled.labels)))
    table = vectorizer.fit_transform([dict.fromkeys(names, 1) for names in named])
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")

    def fitted(rows: Any) -> Any:
        model = LogisticRegression(C=0.1, solver="liblinear")
        return model.fit(table[rows], labelled.labels[rows], labelled.weights[rows])

    parsed = labelled.held_out(lambda seen, unseen: fitted(seen).decision_function(table[unseen]))
    model = fitted(slice(None))
    weights = zip(vectorizer.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    kept = {name: weight for name, weight in weights if abs(weight) >= 0.005}
    return Linear(kept, float(model.intercept_[0])), parsed


def _thresholds(
    train: Sequence[Instance], earlier: Sequence[Judgement], scores: Floats, signs: dict[int, Signs]
) -> Thresholds:
    labels = np.array([one.is_interaction for one in train])
    by_rule = np.array([one.is_positive for one in earlier])
    own = np.zeros(len(train))  # the scores of the pairs that the stack could add
    for row, one in signs.items():
        if scores[row] > _LEVELS[0] and not earlier[row].finding and one.claim is Claim.ASSERTED:
            own[row] = scores[row]

    def f1(threshold: float) -> float:
        found = by_rule | (own > threshold)
        return float(2 * (found & labels).sum() / (found.sum() + labels.sum()))

    # One level is noisy, so each is judged with its neighbours.
    balanced = max(_LEVELS, key=lambda level: sum(f1(level + step / 100) for step in range(-4, 5)))
    relations = np.unique(["\n".join(sorted(i.relation)) for i in train], return_inverse=True)[1]
    best = np.zeros(relations.max() + 1)
    np.maximum.at(best, relations, own * [could_interact(one.pair) for one in train])
    is_added = (best > balanced) & (np.bincount(relations, by_rule) == 0)
    is_true = np.bincount(relations, labels) > 0
    return Thresholds(_strict_threshold(best[is_added], is_true[is_added]), balanced)


def _strict_threshold(scores: Floats, is_true: NDArray[np.bool_]) -> float:
    """The lowest at which enough added relations are true: by a curve, as counts are too noisy."""
    odds = np.array(list(map(log_odds, scores)))
    table = np.c_[np.ones(len(odds)), odds]
    expected = expit(odds + table @ corrections(table, is_true, odds, 1))
    good = (
        t
        for t in _LEVELS
        if (scores > t).any() and expected[scores > t].mean() >= _STRICT_PRECISION
    )
    return next(good, 1.0)
