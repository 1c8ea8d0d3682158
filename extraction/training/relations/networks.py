"""Trains the two networks on the labelled corpora, and then on their own labels too."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import torch

from extraction.fitting.examples import Example
from extraction.fitting.tuning import Tuning
from extraction.tiers.learned.files import networks_as_bytes
from extraction.tiers.learned.model import LearnedModel
from extraction.tiers.learned.network import Network
from extraction.training.relations.lessons import (
    Lesson,
    drawn,
    load_lessons,
    save_lessons,
    words_and_vectors,
)
from extraction.training.relations.silver import labelled_by, load_silver
from extraction.training.relations.sources import sources

log = logging.getLogger(__name__)
_NAMES = ("quick", "deep")
_PASSES, _RATE, _LATER_RATE = 6, 3e-3, 2e-3
# For each later pass, the share of the unlabelled sentences that join the labelled ones.
_SILVER_SHARES = (0.7, 0.6, 0.4, 0.2)


def train_networks(work: Path) -> None:
    """The deep one starts from the quick one's idea of which mentions a pair of names means."""
    lessons = load_lessons(work)
    for name, network in zip(_NAMES, _untrained(work), strict=True):
        if network.encoder:
            network.encoder.load_state_dict(torch.load(work / "encoder.pt", weights_only=True))
        _train(network, _RATE, lessons, [0] * _PASSES, [])
        torch.save(network.state_dict(), work / f"{name}.pt")
    save_lessons(lessons, work)


def self_train(data: Path, work: Path, out: Path) -> None:
    quick, deep = networks = _untrained(work)
    for name, network in zip(_NAMES, networks, strict=True):
        network.eval().load_state_dict(torch.load(work / f"{name}.pt", weights_only=True))
    silver, lessons = labelled_by(networks, load_silver(work)), load_lessons(work)
    for network in (deep, quick):
        _train(network, _LATER_RATE, lessons, _SILVER_SHARES, silver)
    pmids = {one.pmid for source in sources(data) for one in source.documents if one.pmid}
    model = LearnedModel(words_and_vectors(work)[0], quick, deep, documents=sorted(pmids))
    (out / "learned.npz").write_bytes(networks_as_bytes(model))


def _untrained(work: Path) -> list[Network]:
    return [Network(words_and_vectors(work)[1], is_deep=name == "deep") for name in _NAMES]


def _train(
    network: Network,
    rate: float,
    lessons: list[Lesson],
    silver_shares: Sequence[float],
    silver: Sequence[Example],
) -> None:
    tuning = Tuning(network, len(silver_shares), rate)
    for number, share in enumerate(silver_shares, 1):
        examples = drawn(lessons) + [one for one in silver if random.random() < share * one.worth]
        log.info("pass %d, %d sentences: %.3f", number, len(examples), tuning.learn(examples))
