"""Fits a ranker to choices, and the topics to abstracts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from extraction.proteins.organism_topics import (
    MODEL_ORGANISMS,
    OrganismTopics,
    model_for,
    term_weight,
    topic_terms,
)
from extraction.proteins.ranking import Features, Ranker, as_table
from extraction.text.tokens import distinct_words
from extraction.training.grounding.lessons import OnOneOrganism, without_cues

_NETWORKS, _UNITS, _STEPS = 3, 16, 200
_DIRECT_PENALTY, _HIDDEN_PENALTY = 1, 4
_DOUBT, _LEAST_SHARE = 2, 0.15  # the former counts as abstracts on no organism
_FEWEST_USES, _MOST_TERMS = 10, 30_000


class Choice(NamedTuple):
    options: Sequence[Features]
    are_right: Sequence[bool]
    weight: float


def fit_ranker(choices: Sequence[Choice], penalty: float = 1) -> Ranker:
    """The mean of a few networks, each of which makes the right options together likeliest."""
    choices = [one for one in choices if any(one.are_right) and not all(one.are_right)]
    options = [option for one in choices for option in one.options]
    uses = Counter(name for option in options for name, value in option.items() if value)
    names = sorted(name for name, count in uses.items() if count >= _FEWEST_USES)
    table = torch.from_numpy(as_table(options, {n: i for i, n in enumerate(names)})).contiguous()
    owner = torch.tensor([number for number, one in enumerate(choices) for _ in one.options])
    is_right = torch.tensor([right for one in choices for right in one.are_right])[:, None]
    weights = torch.tensor([one.weight for one in choices])[:, None]
    hidden = (torch.randn(len(names) + 1, _NETWORKS * _UNITS) * 0.15).requires_grad_()
    output = (torch.randn(_NETWORKS, _UNITS) * 0.1).requires_grad_()
    direct = torch.zeros(len(names), _NETWORKS, requires_grad=True)
    apart = torch.eye(_NETWORKS).repeat_interleave(_UNITS, dim=0)
    optimizer = torch.optim.Adam([hidden, output, direct], betas=(0.9, 0.98))
    for step in range(_STEPS):
        units = torch.addmm(hidden[-1], table, hidden[:-1]).relu()
        scores = units @ (apart * output.view(-1, 1)) + table @ direct
        odds, totals = scores.clamp(-40, 40).exp(), torch.zeros(len(choices), _NETWORKS)
        every, right = (totals.index_add(0, owner, one) for one in (odds, odds * is_right))
        loss = (weights * (every.log() - right.log())).sum()
        loss += penalty * _DIRECT_PENALTY * direct.square().sum()
        loss += penalty * _HIDDEN_PENALTY * (hidden.square().sum() + output.square().sum())
        optimizer.param_groups[0]["lr"] = 0.05 * (1 - step / _STEPS)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
    parts = hidden, output.flatten() / _NETWORKS, direct.mean(dim=1)
    return Ranker(names, *(part.detach().numpy() for part in parts))


def fit_topics(abstracts: Sequence[OnOneOrganism]) -> OrganismTopics:
    """From all but the words that name the organism."""
    labelled = [
        (
            topic_terms(distinct_words(without_cues(one.text, one.cues))),
            MODEL_ORGANISMS.index(model),
        )
        for one in abstracts
        if (model := model_for(one.organism))
    ]
    terms, labels = zip(*labelled, strict=True)
    counter = CountVectorizer(analyzer=list, min_df=3, max_features=_MOST_TERMS, dtype=np.float32)
    table = counter.fit_transform(terms)
    words = counter.get_feature_names_out().tolist()
    counts = table.T @ np.eye(len(MODEL_ORGANISMS))[list(labels)]
    shares = counts / (counts.sum(axis=1, keepdims=True) + _DOUBT)
    shares *= (shares > _LEAST_SHARE) & np.array(
        [[word.isalpha() and word.islower()] for word in words]
    )
    table = table.multiply(np.array([[term_weight(count)] for count in table.getnnz(axis=1)]))
    fitted = LogisticRegression(C=30, max_iter=150, tol=1e-3).fit(table.tocsr(), labels)
    weights = np.vstack([fitted.coef_.T, fitted.intercept_])
    return OrganismTopics(words, weights, shares)
