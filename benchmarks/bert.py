"""A stand-in for published systems, for timing: BERT-base reads a sentence again for each pair.

It is untrained, and it reads whole words. The real one reads pieces of words, which are more.
"""

from collections.abc import Sequence

import torch
from torch import nn

from extraction.batching import batches_by_length
from extraction.pipeline import Pipeline
from extraction.readers.record import Record
from extraction.text.tokens import split_tokens

_WIDTH, _HEADS, _LAYERS, _TOKENS_PER_BATCH = 768, 12, 12, 2000


class Bert:
    def __init__(self, pipeline: Pipeline) -> None:
        layer = nn.TransformerEncoderLayer(
            _WIDTH, _HEADS, 4 * _WIDTH, activation="gelu", batch_first=True
        )
        self._encoder, self._pipeline = nn.TransformerEncoder(layer, _LAYERS).eval(), pipeline

    @torch.inference_mode()
    def __call__(self, records: Sequence[Record]) -> None:
        lengths = [
            len(split_tokens(result.record.text, pair.quoted)) + 2
            for result, pairs in self._pipeline.candidates(records)
            for pair in pairs
            if not pair.is_of_one_protein
        ]
        for batch in batches_by_length(lengths, _TOKENS_PER_BATCH):
            self._encoder(torch.randn(len(batch), max(lengths[one] for one in batch), _WIDTH))
