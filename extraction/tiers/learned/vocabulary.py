"""Turns the words of a sentence into the numbers that the encoder reads."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.text.spelling import plain_spelling
from extraction.text.tokens import split_words
from extraction.tiers import Passage

UNKNOWN, NAME, EDGE = range(3)  # the rows before those of the words
RESERVED = 3
SHAPES, ENDINGS = 7, 1024
NAME_WORDS = 3
# A word's columns: its row, shape and ending, then the rows of the words in a protein's name.
COLUMNS = 3 + NAME_WORDS
Codes = NDArray[np.int32]


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._rows = {word: row for row, word in enumerate(words, RESERVED)}
        self._word = lru_cache(maxsize=30_000)(self._word_code)
        self._name = lru_cache(maxsize=10_000)(self._name_code)

    def codes(self, passage: Passage) -> Codes:
        """A row for an opening edge, and one for each of `passage.words`. The last is an edge."""
        edge = (EDGE,) + (0,) * (COLUMNS - 1)
        rows = [edge]
        for clause in passage.clauses:
            rows += [
                self._name(word.span.of(passage.text)) if word.mentions else self._word(word.text)
                for word in clause.words
            ]
            rows.append(self._word(";"))
        return np.array([*rows[:-1], edge], np.int32)

    def _word_code(self, word: str) -> tuple[int, ...]:
        lower = word.lower().replace("\N{SOFT HYPHEN}", "")
        row = self._rows.get(lower) or self._rows.get(lower.replace("-", ""), UNKNOWN)
        ending = zlib.crc32(lower[-4:].encode(errors="replace")) % ENDINGS if len(word) > 5 else 0
        return row, _shape(word), ending, *[UNKNOWN] * NAME_WORDS

    def _name_code(self, name: str) -> tuple[int, ...]:
        """The last words of a name tell most about its kind: "kinase", "receptor", "domain"."""
        name = plain_spelling(name)
        words = (word for word in split_words(name.lower()) if len(word) > 1)
        rows = [self._rows[word] for word in words if word in self._rows][-NAME_WORDS:]
        return NAME, _shape(name), 0, *[UNKNOWN] * (NAME_WORDS - len(rows)), *rows


def _shape(word: str) -> int:
    if word.isalpha():
        return 0 if word.islower() else 1 if word.istitle() else 2 if word.isupper() else 3
    return 4 if " " in word else 5 if any(map(str.isalpha, word)) else 6
