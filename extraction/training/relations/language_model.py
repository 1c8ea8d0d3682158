"""Teaches the encoder to guess each word from those before it, and from those after it."""

import logging
import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from extraction.batching import in_batches
from extraction.fitting.networks import shuffled_batches
from extraction.fitting.optimiser import Optimiser
from extraction.pipeline import load_pipeline
from extraction.text.sentences import split_paragraphs
from extraction.text.tokens import split_tokens
from extraction.tiers import Passage
from extraction.tiers.learned.encoder import STATES, Encoder
from extraction.tiers.learned.layers import (
    COMMON_WORDS,
    VECTOR_SCALE,
    Tables,
    in_bfloat16,
    stacked,
)
from extraction.tiers.learned.vocabulary import UNKNOWN, Codes, Vocabulary
from extraction.tiers.pairing import is_searched
from extraction.training.relations.lessons import words_and_vectors
from extraction.training.relations.sources import abstracts, unseen_documents

log = logging.getLogger(__name__)
_PASSES, _RATE, _WORDS_A_BATCH = 3, 4e-3, 3000
_SHORTEST, _LONGEST = 6, 72
_OUTPUT, _ROUND_CHOICES = 128, 128
_HIDDEN_NAMES = 0.3  # many names are new to the vocabulary


class _Guesser(nn.Module):
    def __init__(self, vectors: Tensor, counts: Tensor) -> None:
        super().__init__()
        self.encoder = Encoder(vectors)
        self.ways = nn.ModuleList(nn.Linear(STATES, _OUTPUT) for _ in range(2))
        self.word = nn.Linear(vectors.shape[1], _OUTPUT, bias=False)
        self.common = Tables([COMMON_WORDS + 1], _OUTPUT, 0.1)
        shares = (counts + 1) / counts.sum()
        # A word competes only with the others in its batch, and a common one is in more batches.
        self._prior = shares.log() - (-(-shares * _WORDS_A_BATCH).expm1()).log()

    def forward(self, codes: Tensor, lengths: Tensor) -> Tensor:
        rightward, leftward = self.encoder(codes, lengths)
        rows, targets = torch.unique(codes[..., 0], return_inverse=True)
        rows = torch.cat([rows, torch.randint(len(self._prior), [-len(rows) % _ROUND_CHOICES])])
        words = self.word(self.encoder.words.vectors[rows] / VECTOR_SCALE)
        words = (words + self.common([rows.clamp(max=COMMON_WORDS)])) / 4
        targets = targets.masked_fill(torch.arange(codes.shape[1]) >= lengths[:, None], -1)
        following = targets.roll(-1, 1).index_fill(1, torch.tensor(codes.shape[1] - 1), -1)
        before = targets.roll(1, 1).masked_fill(targets < 0, -1).index_fill(1, torch.tensor(0), -1)
        guesses = torch.cat([self.ways[0](rightward), self.ways[1](leftward)]).flatten(0, 1)
        scores = torch.addmm(self._prior[rows], guesses, words.T)
        return cross_entropy(scores, torch.cat([following, before]).flatten(), ignore_index=-1)


def pretrain_encoder(data: Path, work: Path) -> None:
    vocabulary, vectors = words_and_vectors(work)
    if not (kept := work / "sentences.pickle").exists():
        kept.write_bytes(pickle.dumps(list(_sentences(data, vocabulary))))
    sentences: list[Codes] = pickle.loads(kept.read_bytes())
    rows = np.concatenate([one[:, 0] for one in sentences])
    log.info("%d sentences, %d words", len(sentences), len(rows))
    guesser = _Guesser(vectors, torch.tensor(np.bincount(rows, minlength=len(vectors))))
    optimiser, losses = Optimiser(guesser, _RATE), []
    lengths = list(map(len, sentences))
    batches = [one for _ in range(_PASSES) for one in shuffled_batches(lengths, _WORDS_A_BATCH)]
    for step, batch in enumerate(batches, 1):
        codes = stacked([sentences[index] for index in batch])
        codes[..., 3:].masked_fill_(torch.rand(*codes.shape[:2], 1) < _HIDDEN_NAMES, UNKNOWN)
        with in_bfloat16(is_training=True):
            loss = guesser(codes, torch.tensor([lengths[index] for index in batch]))
        torch.autograd.backward(loss)
        optimiser.step((step - 1) / len(batches))
        losses.append(loss.item())
        if step % 200 == 0 or step == len(batches):
            torch.save(guesser.encoder.state_dict(), work / "encoder.pt")
            log.info("step %d of %d: %.3f", step, len(batches), np.mean(losses[-100:]))


def _sentences(data: Path, vocabulary: Vocabulary) -> Iterator[Codes]:
    """Those that name a protein, with the names replaced as the networks will see them."""
    unseen, tagger = unseen_documents(data), load_pipeline().mention_finder.tagger
    texts = (
        split_paragraphs([one["title"] or "", one["abstract"]])
        for one in abstracts(data)
        if not unseen.covers(one["pmid"], f"{one['title']} {one['abstract']}")
    )
    for batch in in_batches(texts, 200):
        spans = [(text, span) for text, own in batch for span in filter(is_searched, own)]
        tagged = tagger.tag([(text, split_tokens(text, span)) for text, span in spans])
        for (text, span), names in zip(spans, tagged, strict=True):
            if names:
                codes = vocabulary.codes(
                    Passage(text, span, dict(enumerate(n.span for n in names)))
                )
                if _SHORTEST <= len(codes) <= _LONGEST:
                    yield codes
