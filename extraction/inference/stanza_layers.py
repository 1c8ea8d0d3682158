"""Stanza's layers, for inference on sentences that are laid end to end."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding, pad

from extraction.inference.lstm import Steps, TwoWayLayer
from extraction.inference.quantized import product_with, sparse_product

LARGEST_STATE = 2.0  # an LSTM's output and a gated tanh, added
_ARCS_AT_ONCE = 256  # so that their scores stay in the cache


class Highway:
    """Stanza's `HighwayLSTM`."""

    def __init__(self, model: Any, hidden: Tensor, cell: Tensor) -> None:
        self._layers = []
        for depth, (gate, carry) in enumerate(zip(model.gate, model.highway, strict=True)):
            ways, bound = slice(2 * depth, 2 * depth + 2), LARGEST_STATE if depth else None
            lstm = TwoWayLayer([model.lstm[depth].lstm], (hidden[ways], cell[ways]), bound)
            weights = torch.cat([gate.weight, 2 * carry.weight])  # for a tanh, as in the LSTM
            weigh = product_with(weights, torch.cat([gate.bias, 2 * carry.bias]), bound)
            self._layers.append((lstm, weigh))

    def states(self, inputs: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        """Of each word `i`, whose input is `inputs[rows[i]]`."""
        steps = Steps(lengths.cumsum(0) - lengths, lengths)
        for depth, (lstm, weigh) in enumerate(self._layers):
            gate, carry = weigh(inputs).sigmoid_().chunk(2, dim=1)
            carried = (carry - 0.5).mul_(gate)
            carried = carried if depth else embedding(rows, carried)
            inputs = lstm.states(inputs, rows, steps).add_(carried, alpha=2)
            rows = torch.arange(len(rows))
        return inputs


class Biaffine:
    """Stanza's `DeepBiaffineScorer`."""

    def __init__(self, model: Any) -> None:
        weights = torch.cat([model.W1.weight, model.W2.weight])
        bias = torch.cat([model.W1.bias, model.W2.bias])
        self._weigh = product_with(weights, bias, LARGEST_STATE)
        self._table = model.scorer.W_bilin.weight.transpose(0, 1).flatten(1)
        self._bias = model.scorer.W_bilin.bias

    def all_arcs(self, states: Tensor, lengths: Tensor) -> list[Tensor]:
        """For each sentence, the score of each word under each other. For one output only."""
        below, above = self._sides(states)
        sides = (side.split_with_sizes(lengths.tolist()) for side in (below, above @ self._table))
        return [dependents @ heads.T for dependents, heads in zip(*sides, strict=True)]

    def best_outputs(self, states: Tensor, dependents: Tensor, heads: Tensor) -> Tensor:
        """Stanza scores every output for every two words; only the chosen arcs need one."""
        below, above = self._sides(states)
        scores = []
        for start in range(0, len(heads), _ARCS_AT_ONCE):
            arcs = slice(start, start + _ARCS_AT_ONCE)
            distinct, chosen = torch.unique(heads[arcs], return_inverse=True)
            tables = sparse_product(above[distinct], self._table[None])
            tables = tables.view(len(distinct), -1, len(self._bias))
            scores.append(sparse_product(below[dependents[arcs]], tables, chosen))
        best: Tensor = (torch.cat(scores) + self._bias).argmax(dim=1)
        return best

    def _sides(self, states: Tensor) -> list[Tensor]:
        """Each word as a dependent, and as a head."""
        return [pad(side, (0, 1), value=1) for side in self._weigh(states).relu_().chunk(2, dim=1)]
