"""Turns tokenised sentences into the protein tagger's input."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import add
from typing import NamedTuple

import numpy as np
import torch

from extraction.batching import padded
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling

# Tags of tokens, for lexicon matches and for the tagger's answer alike: OUTSIDE, or a name's
# kind (PROTEIN or FAMILY) plus the token's place in it.
OUTSIDE, PROTEIN, FAMILY = 0, 1, 5
ONLY, FIRST, INNER, LAST = range(4)
TAG_COUNT = 9
WORD_LENGTH = 16
_LONGEST_NAME = 12


class Sentence(NamedTuple):
    words: list[str]
    marks: list[int]  # the lexicon's tag, and whether a space comes before the word


class Batch(NamedTuple):
    """Each distinct word is described once; `positions` lays them out as sentences."""

    word_ids: torch.Tensor
    letters: torch.Tensor
    positions: torch.Tensor
    marks: torch.Tensor
    lengths: torch.Tensor


def name_tags(kind: int, length: int) -> list[int]:
    if length == 1:
        return [kind + ONLY]
    return [kind + FIRST, *[kind + INNER] * (length - 2), kind + LAST]


class Features:
    def __init__(self, vocabulary: Sequence[str], lexicon: Lexicon) -> None:
        self._word_ids = {word: number for number, word in enumerate(vocabulary, 1)}
        marked = lexicon.compiled["marks"]
        self._kinds = dict.fromkeys(marked["protein"].split(), PROTEIN)
        self._kinds |= dict.fromkeys(marked["family"].split(), FAMILY)
        self._keys = [*sorted(self._kinds), "\U0010ffff"]
        self._starts_name = lru_cache(maxsize=100_000)(
            lambda start: self._keys[bisect_left(self._keys, start)].startswith(start)
        )

    def sentence(self, text: str, tokens: Sequence[Span]) -> Sentence:
        words = [text[start:end] for start, end in tokens]
        if not all(map(str.isascii, words)):
            words = list(map(plain_spelling, words))
        marks = self._lexicon_tags(list(map(name_key, words)))
        for index, ((_, end), (start, _)) in enumerate(pairwise(tokens), 1):
            if end == start:
                marks[index] += TAG_COUNT
        return Sentence(words, marks)

    def batch(self, sentences: Sequence[Sentence]) -> Batch:
        distinct: dict[str, int] = {}
        positions = [[distinct.setdefault(w, len(distinct)) for w in s.words] for s in sentences]
        letters = np.frombuffer(bytearray().join(map(_letters, distinct)), np.uint8)
        return Batch(
            word_ids=torch.tensor([self._word_ids.get(word.lower(), 0) for word in distinct]),
            letters=torch.from_numpy(letters.reshape(-1, WORD_LENGTH)).long(),
            positions=torch.from_numpy(padded(positions)),
            marks=torch.from_numpy(padded([sentence.marks for sentence in sentences])),
            lengths=torch.tensor([len(sentence.words) for sentence in sentences]),
        )

    def _lexicon_tags(self, keys: list[str]) -> list[int]:
        """Tags for the longest lexicon names, from left to right."""
        tags, end = [self._kinds.get(key, OUTSIDE) for key in keys], 0
        for start in compress(count(), map(self._starts_name, map(add, keys, keys[1:]))):
            if start >= end and (joined := keys[start]):
                for length, key in enumerate(keys[start + 1 : start + _LONGEST_NAME], 2):
                    joined += key
                    if not self._starts_name(joined):
                        break
                    if key and joined in self._kinds:
                        end = start + length
                        tags[start:end] = name_tags(self._kinds[joined], length)
        return tags


def _letters(word: str) -> bytes:
    """A fixed number of ASCII codes; a long word loses its middle."""
    codes = b"\1" + word.encode("ascii", "replace") + b"\2"
    if len(codes) > WORD_LENGTH:
        codes = codes[: WORD_LENGTH // 2] + codes[-WORD_LENGTH // 2 :]
    return codes.ljust(WORD_LENGTH, b"\0")
