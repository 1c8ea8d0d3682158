"""MiniLM's six layers (Wang et al. 2020), fed one vector for each word instead of word pieces."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from extraction.tiers.learned.dropout import dropped

WIDTH, LAYERS, POSITIONS = 384, 6, 160
KNOWN_WORDS = 10_000  # the commonest, which keep the vector that MiniLM has for them
PIECE_SCALE = 400  # those vectors are stored as bytes
_HEADS, _DROP, _EPSILON = 12, 0.1, 1e-12


class Transformer(nn.Module):
    pieces: Tensor
    positions: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("pieces", torch.zeros(KNOWN_WORDS, WIDTH, dtype=torch.int8))
        self.register_buffer("positions", torch.zeros(POSITIONS, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))

    def forward(self, rows: Tensor, extras: Tensor, is_padding: Tensor) -> Tensor:
        """`extras` is added to the vector of each word, whose row in the vocabulary is given."""
        places = torch.arange(rows.shape[1]).clamp(max=POSITIONS - 1)
        words = self.pieces[rows * (rows < KNOWN_WORDS)] / PIECE_SCALE
        states: Tensor = self.norm(words + self.positions[places] + extras)
        mask = -1e4 * is_padding[:, None, None]
        for layer in self.layers:
            states = layer(states, mask)
        return states


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.asking, self.answer = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.wide, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = (nn.LayerNorm(WIDTH, _EPSILON) for _ in range(2))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        rate = _DROP * self.training
        by_head = self.asking(states).unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        queries, keys, values = by_head.float().unbind()
        # Products so small gain nothing from bfloat16, and torch's fused attention is slower still.
        with torch.autocast("cpu", enabled=False):
            weights = (queries @ keys.mT * (WIDTH / _HEADS) ** -0.5 + mask).softmax(-1)
            heard = (weights @ values).transpose(1, 2).flatten(2)
        states = self.first_norm(states + dropped(self.answer(heard), rate))
        change = self.narrow(gelu(self.wide(states)))
        result: Tensor = self.second_norm(states + dropped(change, rate))
        return result
