"""Runs the two-way LSTMs of every bundled network."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from extraction.inference.quantized import product_with


class Steps:
    """The order in which to read many sentences at once, from either end, without padding."""

    def __init__(self, starts: Tensor, lengths: Tensor) -> None:
        """`starts` says where each sentence begins in one long row of words."""
        lengths, order = lengths.sort(descending=True)
        is_running = torch.arange(int(lengths[0]))[:, None] < lengths
        step, sentence = is_running.nonzero().T
        first, count = starts[order][sentence], len(step)
        self.sizes: list[int] = is_running.sum(dim=1).tolist()
        # For each way, the word that is read at each turn; and for each word, its two turns.
        self.words = torch.stack([first + step, first + lengths[sentence] - 1 - step])
        self.turns = torch.zeros(int(starts[-1] + lengths[0]), 2, dtype=torch.long)
        self.turns.T.scatter_(1, self.words, torch.arange(2 * count).view(2, count))


class TwoWayLayer:
    """What torch gives for one layer, with its inputs weighed once for each distinct word.

    A sigmoid takes a third of the time of a tanh, and tanh(x) = 2 sigmoid(2x) - 1. So the cell is
    held doubled and the output halved, with those factors folded into the weights.
    """

    def __init__(
        self,
        lstms: Sequence[nn.LSTM],
        initial: tuple[Tensor, Tensor] | None = None,
        bound: float | None = None,
    ) -> None:
        """`lstms` are two one-way ones, or a two-way one. `bound` is as in `product_with`."""
        self._size = size = lstms[0].hidden_size
        own = [one.detach() for lstm in lstms for one in lstm.parameters()]
        incoming, recurrent, *biases = (torch.stack(own[part::4]) for part in range(4))
        doubled = torch.tensor([1, 1, 2, 1]).repeat_interleave(size)
        bias = (biases[0] + biases[1]) * doubled
        self._weigh = product_with(
            (incoming * doubled[:, None]).flatten(0, 1), bias.flatten(), bound
        )
        self._recurrent = recurrent.transpose(1, 2) * doubled * 2
        hidden, cell = initial or torch.zeros(2, 2, 1, size)
        self._initial = hidden.detach() / 2, cell.detach() * 2

    def states(self, inputs: Tensor, rows: Tensor, steps: Steps) -> Tensor:
        """Of each word `i`, whose input is `inputs[rows[i]]`."""
        gates = self._weigh(inputs).view(-1, 4 * self._size)
        sources = 2 * rows[steps.words] + torch.arange(2)[:, None]
        hidden, cell = (one.expand(2, steps.sizes[0], -1) for one in self._initial)
        halves = []
        for source in sources.split_with_sizes(steps.sizes, dim=1):
            running = source.shape[1]
            own = embedding(source, gates).baddbmm_(hidden[:, :running], self._recurrent)
            admit, keep, news, show = own.sigmoid_().chunk(4, dim=2)
            cell = (keep * cell[:, :running]).addcmul_(admit, news, value=4).sub_(admit, alpha=2)
            hidden = cell.sigmoid().sub_(0.5).mul_(show)
            halves.append(hidden)
        by_turn = torch.cat(halves, dim=1).flatten(0, 1)
        return embedding(steps.turns[: len(rows)], by_turn).flatten(1).mul_(2)


def both_ways(
    rightward: nn.LSTM,
    leftward: nn.LSTM,
    embed: Callable[[Tensor], Tensor],
    words: Tensor,
    lengths: Tensor,
) -> Tensor:
    """The states for padded sentences. `embed` turns a row of their word codes into inputs."""
    count, width = words.shape
    if rightward.training:  # on padded input, two one-way LSTMs learn faster than a two-way one
        inputs, rows = embed(words.flatten()).view(count, width, -1), torch.arange(count)[:, None]
        mirror = (lengths[:, None] - 1 - torch.arange(width)) % width
        backward = leftward(inputs[rows, mirror])[0][rows, mirror]
        return torch.cat([rightward(inputs)[0], backward], dim=2)
    distinct, rows = torch.unique(words.flatten(), return_inverse=True)
    steps = Steps(torch.arange(count) * width, lengths)
    states = TwoWayLayer([rightward, leftward]).states(embed(distinct), rows, steps)
    return states.view(count, width, -1)
