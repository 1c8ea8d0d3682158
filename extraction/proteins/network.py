"""The protein tagger's network: word vectors, spelling and lexicon marks into a BiLSTM-CRF."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from extraction.inference.lstm import both_ways
from extraction.proteins.features import Batch, Mark
from extraction.proteins.tags import FAMILY, FIRST, INNER, LAST, OUTSIDE, PROTEIN, TAG_COUNT

# The corpora disagree on where a name starts and ends, so each has its own output layer on top of
# the shared one. The product tags in the mean of two: the bare name, families told apart.
STYLES = ("gnormplus", "regulatome", "biored", "bc2gm", "jnlpba", "bionlp", "pathways")
PRODUCT_STYLES = STYLES[:2]
VECTOR_SCALE = 24  # word vectors are stored as bytes
_WINDOW, _FILTERS, _MARK_SIZE, _HIDDEN = 4, 80, 16, 128
_MARKS = 2 ** len(Mark)
_FORBIDDEN = -1e4


class ProteinNetwork(nn.Module):
    vectors: torch.Tensor

    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.letters = nn.Embedding(128, 24, padding_idx=0)
        self.spelling = nn.Conv1d(24, _FILTERS, _WINDOW)
        self.marks = nn.Linear(len(Mark), _MARK_SIZE)
        nn.init.normal_(self.marks.weight, std=0.7)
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

    def forward(self, batch: Batch, style: torch.Tensor) -> torch.Tensor:
        """The score of each tag for each token. `style` is a layer for all, or one for each."""
        meaning = self.word_dropout(self.vectors[batch.word_ids] / VECTOR_SCALE)
        described = torch.cat([meaning, self._spelling(batch.letters)], dim=1)

        def embed(codes: torch.Tensor) -> torch.Tensor:
            words = nn.functional.embedding(codes // _MARKS, described)
            marks = self.marks((codes[:, None] >> torch.arange(len(Mark)) & 1).float())
            inputs: torch.Tensor = self.dropout(torch.cat([words, marks], 1))
            return inputs

        codes = batch.positions * _MARKS + batch.marks
        context = both_ways(self.rightward, self.leftward, embed, codes, batch.lengths)
        hidden = self.hidden(self.dropout(context)).relu()
        scores: torch.Tensor = self.shared(hidden) + hidden @ style
        return scores

    def _spelling(self, letters: torch.Tensor) -> torch.Tensor:
        """The convolution as one product, which is quicker for so many short rows."""
        windows = self.letters(letters.unfold(1, _WINDOW, 1)).flatten(2)
        filters = self.spelling.weight.transpose(1, 2).flatten(1)
        return nn.functional.linear(windows, filters, self.spelling.bias).amax(dim=1)

    def loss(self, batch: Batch, styles: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
        """The negative log-likelihood, per token, of keeping to each token's `allowed` tags.

        Those are bits, so that a corpus may leave open what it does not say.
        """
        with torch.autocast("cpu", torch.bfloat16):
            scores = self(batch, self.styles[styles]).float()
        is_allowed = (allowed[..., None] >> torch.arange(TAG_COUNT) & 1).bool()
        real = (torch.arange(allowed.shape[1]) < batch.lengths[:, None]).repeat(2, 1)
        both = torch.cat([scores, scores.masked_fill(~is_allowed, _FORBIDDEN)])
        tops = both.detach().amax(dim=2)
        # The forward algorithm on probabilities, which is quicker than on their logarithms.
        passing, opening = (self.transitions + self._constraints).exp(), self._constraints.exp()
        states, sums = [opening[OUTSIDE]], list[torch.Tensor]()
        for step in (both - tops[..., None]).clamp(min=-30).exp().unbind(1):
            state = step * (states[-1] @ passing if sums else states[-1])
            sums.append(state.sum(dim=1, keepdim=True))
            states.append(state / sums[-1])
        final = torch.stack(states[1:])[batch.lengths.repeat(2) - 1, torch.arange(len(both))]
        totals = ((torch.cat(sums, dim=1).log() + tops) * real).sum(dim=1)
        every_path, right_paths = (totals + (final @ opening[:, OUTSIDE]).log()).chunk(2)
        loss: torch.Tensor = (every_path - right_paths).sum() / batch.lengths.sum()
        return loss

    @torch.inference_mode()
    def best_tags(self, batch: Batch, styles: Sequence[str] = PRODUCT_STYLES) -> list[list[int]]:
        """The best well-formed tags of each sentence (Viterbi), padded with OUTSIDE."""
        scores = self(batch, self.styles[list(map(STYLES.index, styles))].mean(dim=0))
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
