"""Turns tokenised sentences into the protein tagger's input."""

from collections.abc import Mapping, Sequence
from enum import IntFlag, auto
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import add
from typing import NamedTuple

import numpy as np
import torch

from extraction.batching import padded
from extraction.proteins.genes import Source
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import HUMAN, MOUSE, RAT
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling

WORD_LENGTH = 16
_LONGEST_NAME = 12
_CACHED = 50_000
_OFFICIAL = int(Source.SYMBOL | Source.NAME | Source.FAMPLEX)
_MAMMALS = (HUMAN.taxon, MOUSE.taxon, RAT.taxon)


class Mark(IntFlag):
    """What the lexicon says of a word, and of the longest name that it is part of."""

    OFFICIAL = auto()  # as a human gene's
    ALIAS = auto()  # of a human, mouse or rat gene
    FAMILY = auto()
    FOREIGN = auto()  # another organism's
    STUDIED = auto()  # and written about in that organism
    NOT_PROTEIN = auto()  # a chemical or an RNA
    OTHER_ABBREVIATION = auto()  # more often defined as something else
    IN_GENE = auto()
    IN_FAMILY = auto()
    IN_FOREIGN = auto()
    NOT_FIRST = auto()
    NOT_LAST = auto()
    GLUED = auto()  # no space comes before the word


_IN_NAME = (
    (int(Mark.OFFICIAL | Mark.ALIAS), int(Mark.IN_GENE)),
    (int(Mark.FAMILY), int(Mark.IN_FAMILY)),
    (int(Mark.FOREIGN), int(Mark.IN_FOREIGN)),
)
_NOT_FIRST, _NOT_LAST, _GLUED = int(Mark.NOT_FIRST), int(Mark.NOT_LAST), int(Mark.GLUED)


class Sentence(NamedTuple):
    words: list[str]
    marks: list[int]


class Batch(NamedTuple):
    """Each distinct word is described once; `positions` lays them out as sentences."""

    word_ids: torch.Tensor
    letters: torch.Tensor
    positions: torch.Tensor
    marks: torch.Tensor
    lengths: torch.Tensor


class Features:
    def __init__(self, word_ids: Mapping[str, int], lexicon: Lexicon) -> None:
        self.word_ids, self._lexicon = word_ids, lexicon
        self._word = lru_cache(_CACHED)(self._key_and_mark)
        self._phrase = lru_cache(_CACHED)(self._phrase_mark)

    def sentence(self, text: str, tokens: Sequence[Span]) -> Sentence:
        words = [text[start:end] for start, end in tokens]
        if not all(map(str.isascii, words)):
            words = list(map(plain_spelling, words))
        keys, own = zip(*map(self._word, words), strict=True)
        marks = list(own)
        self._mark_phrases(keys, marks)
        for index, ((_, end), (start, _)) in enumerate(pairwise(tokens), 1):
            if end == start:
                marks[index] += _GLUED
        return Sentence(words, marks)

    def batch(self, sentences: Sequence[Sentence]) -> Batch:
        distinct: dict[str, int] = {}
        positions = [[distinct.setdefault(w, len(distinct)) for w in s.words] for s in sentences]
        letters = np.frombuffer(bytearray().join(map(_letters, distinct)), np.uint8)
        return Batch(
            word_ids=torch.tensor([self.word_ids.get(word.lower(), 0) for word in distinct]),
            letters=torch.from_numpy(letters.reshape(-1, WORD_LENGTH)).long(),
            positions=torch.from_numpy(padded(positions)),
            marks=torch.from_numpy(padded([sentence.marks for sentence in sentences])),
            lengths=torch.tensor([len(sentence.words) for sentence in sentences]),
        )

    def _mark_phrases(self, keys: Sequence[str], marks: list[int]) -> None:
        """The longest names of several words, from left to right."""
        end = 0
        for start in compress(count(), map(self._phrase, map(add, keys, keys[1:]))):
            if start < end or not (joined := keys[start]):
                continue
            found = 0
            for stop, key in enumerate(keys[start + 1 : start + _LONGEST_NAME], start + 2):
                if not (mark := self._phrase(joined := joined + key)):
                    break
                if key and mark > 0:
                    found, end = mark, stop
            for index in range(start, end) if found else ():
                marks[index] += found + _NOT_FIRST * (index > start) + _NOT_LAST * (index < end - 1)

    def _phrase_mark(self, key: str) -> int:
        """Zero if no name starts so, and -1 if none ends there."""
        if not self._lexicon.starts_name(key):
            return 0
        mark = self._mark(key)
        return sum(within for bits, within in _IN_NAME if mark & bits) or -1

    def _key_and_mark(self, word: str) -> tuple[str, int]:
        key = name_key.__wrapped__(word)
        proteins, others = self._lexicon.definitions(word)
        mark = self._mark(key) or Mark.NOT_PROTEIN.value * self._lexicon.is_something_else(key)
        return key, mark + Mark.OTHER_ABBREVIATION.value * (others > proteins)

    def _mark(self, key: str) -> int:
        mark = 0
        for sense in self._lexicon.senses(key):
            if not sense.taxon:
                mark |= Mark.FAMILY.value
            elif sense.taxon == HUMAN.taxon and sense.sources & _OFFICIAL:
                mark |= Mark.OFFICIAL.value
            elif sense.taxon in _MAMMALS:
                mark |= Mark.ALIAS.value
            else:
                is_studied = bool(sense.sources & Source.MESH.value)
                mark |= Mark.FOREIGN.value | Mark.STUDIED.value * is_studied
        return mark


def _letters(word: str) -> bytes:
    """A fixed number of ASCII codes; a long word loses its middle."""
    codes = b"\1" + word.encode("ascii", "replace") + b"\2"
    if len(codes) > WORD_LENGTH:
        codes = codes[: WORD_LENGTH // 2] + codes[-WORD_LENGTH // 2 :]
    return codes.ljust(WORD_LENGTH, b"\0")
