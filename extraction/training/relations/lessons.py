"""Prepares the examples of all corpora, and draws those of one pass."""

import logging
import pickle
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from extraction.batching import in_batches
from extraction.corpora.documents import Document
from extraction.fitting.examples import Example, Labelled, labelled
from extraction.tiers import Passage
from extraction.tiers.learned.layers import VECTOR_SCALE
from extraction.tiers.learned.vocabulary import RESERVED, Vocabulary
from extraction.training.relations.passages import with_own_names, with_tagged_names
from extraction.training.relations.sources import sources
from extraction.training.vectors import load_vectors

log = logging.getLogger(__name__)
_WORDS = 30_000
_TAGGED_SHARE = 0.65  # of the passes in which RegulaTome is read with the tagger's names


class Lesson(NamedTuple):
    """A document, with its corpus's names and perhaps with the tagger's."""

    own: Labelled
    tagged: Labelled | None
    share: float


@cache
def words_and_vectors(work: Path) -> tuple[Vocabulary, Tensor]:
    words, vectors = load_vectors(work, _WORDS)
    table = np.r_[np.zeros((RESERVED, vectors.shape[1])), vectors * VECTOR_SCALE]
    return Vocabulary(words), torch.from_numpy(table.round().clip(-127, 127).astype(np.int8))


def prepare_lessons(data: Path, work: Path) -> None:
    vocabulary, lessons = words_and_vectors(work)[0], []

    def read(
        documents: list[Document],
        style: int,
        split: Callable[[list[Document]], list[list[Passage]]],
    ) -> list[Labelled]:
        return [
            labelled(document, passages, style, vocabulary)
            for batch in in_batches(documents, 100)
            for document, passages in zip(batch, split(batch), strict=True)
        ]

    for style, (name, documents, share) in enumerate(sources(data)):
        own = read(documents, style, with_own_names)
        tagged = read(documents, style, with_tagged_names) if style == 0 else [None] * len(own)
        lessons += [Lesson(*both, share) for both in zip(own, tagged, strict=True)]
        sentences, links = (sum(len(one[part]) for one in own) for part in range(2))
        log.info("%s: %d documents, %d sentences, %d links", name, len(own), sentences, links)
    save_lessons(lessons, work)


def save_lessons(lessons: list[Lesson], work: Path) -> None:
    """With what the last network believed of them, from which the next one starts."""
    (work / "lessons.pickle").write_bytes(pickle.dumps(lessons))


def load_lessons(work: Path) -> list[Lesson]:
    lessons: list[Lesson] = pickle.loads((work / "lessons.pickle").read_bytes())
    return lessons


def drawn(lessons: list[Lesson]) -> list[Example]:
    examples = []
    for own, tagged, share in lessons:
        view = tagged if tagged and random.random() < _TAGGED_SHARE else own
        view.update_beliefs()
        examples += [one for one in view.examples if random.random() < share * one.worth]
    return examples
