"""Reads a sentence from either end. It learnt that from unlabelled text, by guessing words."""

import torch
from torch import Tensor, nn

from extraction.tiers.learned.layers import Mirror, Words, normed

_INPUT, _HIDDEN = 160, 256
STATES = 2 * _HIDDEN  # of one way, with both layers side by side


class Encoder(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.words = Words(vectors, _INPUT)
        self.rightward, self.leftward = _OneWay(), _OneWay()

    def forward(self, codes: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Each word after those before it, and after those that follow it."""
        words, mirror = normed(self.words(codes)), Mirror(lengths, codes.shape[1])
        return self.rightward(words), mirror(self.leftward(mirror(words)))


class _OneWay(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lower = nn.LSTM(_INPUT, _HIDDEN, batch_first=True)
        self.upper = nn.LSTM(_HIDDEN, _HIDDEN, batch_first=True)

    def forward(self, words: Tensor) -> Tensor:
        lower = normed(self.lower(words)[0])
        return torch.cat([lower, normed(self.upper(lower)[0])], dim=2)
