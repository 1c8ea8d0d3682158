"""Trains a network of the learned model on examples."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from extraction.fitting.examples import Example
from extraction.fitting.networks import shuffled_batches
from extraction.fitting.optimiser import Optimiser
from extraction.tiers.learned.network import Network
from extraction.tiers.learned.readings import PROTEINS, Reading
from extraction.tiers.learned.vocabulary import RESERVED, UNKNOWN

_WORDS_A_BATCH = 1400
_MOST_STATED, _MOST_OTHERS = 20, 6  # pairs of one sentence in one step
_HIDDEN_NAMES, _HIDDEN_WORDS, _UNPARSED = 0.35, 0.03, 0.3
_IMPOSSIBLE = -1e4


class Tuning:
    """One fall of the learning rate, over some passes whose examples may differ."""

    def __init__(self, network: Network, passes: int, rate: float) -> None:
        if network.encoder:
            network.encoder.words.requires_grad_(False)
        self._optimiser = Optimiser(network, rate, network.encoder)
        self._network, self._passes, self._done = network, passes, 0

    def learn(self, examples: Sequence[Example]) -> float:
        """One pass, and its mean loss."""
        batches = shuffled_batches([len(one.reading.codes) for one in examples], _WORDS_A_BATCH)
        self._network.train()
        total = 0.0
        for step, batch in enumerate(batches):
            loss = _loss(self._network, [examples[index] for index in batch])
            torch.autograd.backward(loss * len(batches) / len(examples))
            self._optimiser.step((self._done + step / len(batches)) / self._passes)
            total += loss.item()
        self._network.eval()
        self._done += 1
        return total / len(examples)


def _loss(network: Network, examples: Sequence[Example]) -> Tensor:
    chosen = [(one, _telling_pairs(one)) for one in examples]

    def gathered(field: str) -> Tensor:
        return torch.from_numpy(np.concatenate([getattr(one, field)[rows] for one, rows in chosen]))

    # The deep network is only ever shown parsed sentences.
    unparsed = 0 if network.encoder else _UNPARSED
    readings = [_blurred(one.reading.of_pairs(rows), unparsed) for one, rows in chosen]
    said = network(readings, torch.tensor([one.style for one in examples]))
    stated, other = (
        said.classes.masked_fill(~gathered(field), _IMPOSSIBLE).logsumexp(1)
        for field in ("stated", "other")
    )
    belief, first_acts, triggers = map(gathered, ("belief", "first_acts", "triggers"))
    direction = binary_cross_entropy_with_logits(
        said.first_acts, first_acts.nan_to_num(), ~first_acts.isnan(), reduction="none"
    )
    trigger = -said.triggers.gather(1, triggers[:, None])[:, 0] * (triggers > 0)
    losses = belief * (0.3 * direction + 0.1 * trigger - stated) - (1 - belief) * other
    sizes = [len(rows) for _, rows in chosen]
    for (example, rows), odds, loss in zip(
        chosen, (stated - other).detach().split(sizes), (-other).detach().split(sizes), strict=True
    ):
        example.odds[rows], example.doubt[rows] = odds.numpy(), loss.numpy()
    # A list of ten proteins gives 45 pairs, but not 45 times the evidence.
    weights = torch.tensor([min(1, 3 / size) ** 0.5 for size in sizes for _ in range(size)])
    return torch.sum(losses * weights)


def _telling_pairs(example: Example) -> NDArray[np.intp]:
    """Those that may be stated, and of the rest mostly those that the network last got wrong."""
    is_stated = example.stated.any(1)
    rest = np.flatnonzero(~is_stated)
    urgency = (example.doubt[rest] + 0.02) / np.random.exponential(size=len(rest))
    stated = np.random.permutation(np.flatnonzero(is_stated))[:_MOST_STATED]
    return np.concatenate([stated, rest[np.argsort(-urgency)[:_MOST_OTHERS]]])


def _blurred(reading: Reading, unparsed: float) -> Reading:
    """So that the network learns from the sentence, and not which proteins are known partners."""
    codes, syntax = reading.codes.copy(), reading.syntax.copy()
    codes[np.random.random(len(codes)) < _HIDDEN_NAMES, 3:] = UNKNOWN
    codes[(np.random.random(len(codes)) < _HIDDEN_WORDS) & (codes[:, 0] >= RESERVED), 0] = UNKNOWN
    syntax[:, 3] = np.r_[0, 1 + np.random.permutation(PROTEINS)][syntax[:, 3]]
    reading = reading._replace(codes=codes, syntax=syntax)
    return reading.unparsed() if np.random.random() < unparsed else reading
