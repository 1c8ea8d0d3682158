"""Guesses the organism from a text's other words: "hypocotyl", "imaginal", "sporulation"."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.proteins.organisms import BY_TAXON, Group, Organism
from extraction.proteins.ranking import Array

# The organisms that a paper may be about without naming them. The first of a group stands for its
# other members.
MODEL_ORGANISMS = tuple(
    BY_TAXON[taxon] for taxon in (9606, 10090, 10116, 7955, 8355, 4932, 4896, 7227, 6239, 3702, 562)
)
_TELLING_WORDS = 3
_OF_GROUP: dict[Group, Organism] = {one.group: one for one in reversed(MODEL_ORGANISMS)}


class Topic(NamedTuple):
    """How much a text sounds like those on one organism."""

    log_chance: float  # by a logistic regression over all its words
    telling: float  # by its few words that are most peculiar to the organism, for short texts


class OrganismTopics:
    def __init__(self, words: Iterable[str], weights: Array, shares: Array) -> None:
        """Both tables have a row for each word, and a column for each model organism.

        `weights` ends with the bias. `shares` are of the abstracts that have the word.
        """
        self._rows = {word: row for row, word in enumerate(words)}
        self._weights, self._shares = weights.astype(np.float32), shares.astype(np.float32)

    def of_words(self, words: Iterable[str]) -> dict[Organism, Topic]:
        rows = sorted(self._rows[word] for word in topic_terms(words) if word in self._rows)
        scores = self._weights[rows].sum(axis=0) * term_weight(len(rows)) + self._weights[-1]
        scores -= np.logaddexp.reduce(scores)
        telling = np.square(np.sort(self._shares[rows], axis=0)[-_TELLING_WORDS:]).sum(axis=0)
        return dict(
            zip(MODEL_ORGANISMS, map(Topic, scores.tolist(), telling.tolist()), strict=True)
        )

    def arrays(self) -> dict[str, NDArray[np.generic]]:
        return {
            "topic words": np.frombuffer(" ".join(self._rows).encode(), np.uint8),
            "topic weights": self._weights.astype(np.float16),
            "topic shares": self._shares.astype(np.float16),
        }

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> "OrganismTopics":
        words = arrays["topic words"].tobytes().decode().split()
        return cls(words, arrays["topic weights"], arrays["topic shares"])


@cache
def model_for(organism: Organism) -> Organism | None:
    return organism if organism in MODEL_ORGANISMS else _OF_GROUP.get(organism.group)


def topic_terms(words: Iterable[str]) -> set[str]:
    """Symbols keep their case, which differs between organisms. Other words lose their endings."""
    return {
        word[:7].lower() if word.isalpha() and word[1:].islower() else word
        for word in words
        if len(word) > 2
    }


def term_weight(count: int) -> float:
    return 1 / sqrt(count + 5)
