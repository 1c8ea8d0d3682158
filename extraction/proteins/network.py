"""The protein tagger's network: word vectors, spelling and lexicon marks into a BiLSTM-CRF."""

import numpy as np
import torch
from torch import nn

from extraction.inference.lstm import both_ways
from extraction.proteins.features import (
    FAMILY,
    FIRST,
    INNER,
    LAST,
    OUTSIDE,
    PROTEIN,
    TAG_COUNT,
    Batch,
)

# The corpora disagree on where a name starts and ends, so each has its own output layer on top of
# the shared one. The product tags in the first style: the bare name, families told apart.
STYLES = ("gnormplus", "biored", "bc2gm", "jnlpba", "bionlp")
VECTOR_SCALE = 24  # word vectors are stored as bytes
_WINDOW, _FILTERS, _MARK_SIZE, _HIDDEN = 4, 80, 16, 128
_MARKS = 2 * TAG_COUNT
_FORBIDDEN = -1e4


class ProteinNetwork(nn.Module):
    vectors: torch.Tensor

    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.letters = nn.Embedding(128, 24, padding_idx=0)
        self.spelling = nn.Conv1d(24, _FILTERS, _WINDOW)
        self.marks = nn.Embedding(_MARKS, _MARK_SIZE)
        size = vectors.shape[1] + _FILTERS + _MARK_SIZE
        self.rightward = nn.LSTM(size, _HIDDEN, batch_first=True)
        self.leftward = nn.LSTM(size, _HIDDEN, batch_first=True)
        self.hidden = nn.Linear(2 * _HIDDEN, _HIDDEN)
        self.shared = nn.Linear(_HIDDEN, TAG_COUNT)
        self.styles = nn.Parameter(torch.zeros(len(STYLES), _HIDDEN, TAG_COUNT))
        self.transitions = nn.Parameter(torch.zeros(TAG_COUNT, TAG_COUNT))
        self.dropout = nn.Dropout(0.25)
        self.word_dropout = nn.Dropout1d(0.1)
        self._constraints = _constraints()

    def forward(self, batch: Batch, styles: torch.Tensor) -> torch.Tensor:
        """The score of each tag for each token."""
        meaning = self.word_dropout(self.vectors[batch.word_ids] / VECTOR_SCALE)
        described = torch.cat([meaning, self._spelling(batch.letters)], dim=1)

        def embed(codes: torch.Tensor) -> torch.Tensor:
            words = nn.functional.embedding(codes // _MARKS, described)
            inputs: torch.Tensor = self.dropout(torch.cat([words, self.marks(codes % _MARKS)], 1))
            return inputs

        codes = batch.positions * _MARKS + batch.marks
        context = both_ways(self.rightward, self.leftward, embed, codes, batch.lengths)
        hidden = self.hidden(self.dropout(context)).relu()
        scores: torch.Tensor = self.shared(hidden) + hidden @ self.styles[styles]
        return scores

    def _spelling(self, letters: torch.Tensor) -> torch.Tensor:
        """The convolution as one product, which is quicker for so many short rows."""
        windows = self.letters(letters.unfold(1, _WINDOW, 1)).flatten(2)
        filters = self.spelling.weight.transpose(1, 2).flatten(1)
        return nn.functional.linear(windows, filters, self.spelling.bias).amax(dim=1)

    def loss(self, batch: Batch, styles: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        """The negative log-likelihood of `tags`, per token."""
        scores = self(batch, styles)
        transitions = self.transitions + self._constraints
        real = torch.arange(tags.shape[1]) < batch.lengths[:, None]
        gold = scores.gather(2, tags[..., None])[real].sum()
        gold += transitions[tags[:, :-1], tags[:, 1:]][real[:, 1:]].sum()
        totals = [scores[:, 0] + self._constraints[OUTSIDE]]
        for step in scores.unbind(1)[1:]:
            totals.append((totals[-1][:, :, None] + transitions).logsumexp(1) + step)
        final = torch.stack(totals)[batch.lengths - 1, torch.arange(len(tags))]
        every_path = (final + self._constraints[:, OUTSIDE]).logsumexp(1).sum()
        loss: torch.Tensor = (every_path - gold) / real.sum()
        return loss

    @torch.inference_mode()
    def best_tags(self, batch: Batch, style: int = 0) -> list[list[int]]:
        """The best well-formed tags of each sentence (Viterbi), padded with OUTSIDE."""
        scores = self(batch, torch.full_like(batch.lengths, style))
        scores[torch.arange(scores.shape[1]) >= batch.lengths[:, None], 1:] = _FORBIDDEN
        constraints = self._constraints.numpy()
        into = (self.transitions + self._constraints).numpy().T
        steps = scores.numpy().swapaxes(0, 1)
        totals = [steps[0] + constraints[OUTSIDE]]
        for step in steps[1:]:
            totals.append((totals[-1].T[None] + into[:, :, None]).max(axis=1).T + step)
        tags = [(totals.pop() + constraints[:, OUTSIDE]).argmax(axis=1)]
        while totals:
            tags.append((totals.pop() + into[tags[-1]]).argmax(axis=1))
        rows: list[list[int]] = np.stack(tags[::-1], axis=1).tolist()
        return rows


def _constraints() -> torch.Tensor:
    """Forbids tag pairs that would leave a name unopened, unfinished or of two kinds."""
    allowed = torch.ones(TAG_COUNT, TAG_COUNT, dtype=torch.bool)
    for kind in (PROTEIN, FAMILY):
        unfinished, continuing = [kind + FIRST, kind + INNER], [kind + INNER, kind + LAST]
        allowed[unfinished, :] = allowed[:, continuing] = False
        allowed[torch.tensor(unfinished)[:, None], continuing] = True
    return torch.where(allowed, 0.0, _FORBIDDEN)
