"""Finds the stretches of text that name a protein, or a family or complex of them."""

from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path

import torch

from extraction.batching import batches_by_length
from extraction.proteins.features import Features
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.network import PRODUCT_STYLES, ProteinNetwork
from extraction.proteins.tags import FAMILY, FIRST, LAST, ONLY, PROTEIN, Name
from extraction.text.spans import Span

_WORDS_PER_BATCH = 4000
_FORMAT = 2


class ProteinTagger:
    def __init__(self, network: ProteinNetwork, vocabulary: list[str], lexicon: Lexicon) -> None:
        self.network = network
        self.features = Features({word: n for n, word in enumerate(vocabulary, 1)}, lexicon)

    @classmethod
    def load(cls, path: Path, lexicon: Lexicon) -> "ProteinTagger":
        saved = torch.load(path, weights_only=True)
        network = ProteinNetwork(saved["weights"]["vectors"])
        network.load_state_dict(saved["weights"])
        return cls(network.eval(), saved["vocabulary"].split("\n"), lexicon)

    def save(self, path: Path) -> None:
        vocabulary, weights = "\n".join(self.features.word_ids), self.network.state_dict()
        torch.save({"format": _FORMAT, "vocabulary": vocabulary, "weights": weights}, path)

    def using(self, lexicon: Lexicon) -> "ProteinTagger":
        """The same network, told of that lexicon's names."""
        tagger = copy(self)
        tagger.features = Features(self.features.word_ids, lexicon)
        return tagger

    def tag(
        self,
        sentences: Sequence[tuple[str, Sequence[Span]]],
        styles: Sequence[str] = PRODUCT_STYLES,
    ) -> list[list[Name]]:
        """The names in each sentence, which is given as a text and its tokens within it."""
        names: list[list[Name]] = [[] for _ in sentences]
        for group in batches_by_length([len(tokens) for _, tokens in sentences], _WORDS_PER_BATCH):
            batch = self.features.batch([self.features.sentence(*sentences[i]) for i in group])
            for index, tags in zip(group, self.network.best_tags(batch, styles), strict=True):
                names[index] = list(_names(sentences[index][1], tags))
        return names


def _names(tokens: Sequence[Span], tags: list[int]) -> Iterator[Name]:
    start = 0
    for token, tag in zip(tokens, tags, strict=False):
        if tag:
            place = tag - (FAMILY if tag >= FAMILY else PROTEIN)
            if place in (ONLY, FIRST):
                start = token.start
            if place in (ONLY, LAST):
                yield Name(Span(start, token.end), is_family=tag >= FAMILY)
