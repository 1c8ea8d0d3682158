"""The learned parts of grounding, and their one file."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.proteins.organism_topics import OrganismTopics
from extraction.proteins.ranking import Ranker

_RANKERS = ("paper", "species", "gene")


class GroundingModels(NamedTuple):
    topics: OrganismTopics
    paper: Ranker  # which organisms the paper is about
    species: Ranker  # which of them has a name
    gene: Ranker  # which of its genes the name means

    @classmethod
    def load(cls, path: Path) -> "GroundingModels":
        with np.load(path) as arrays:
            return cls(OrganismTopics.of(arrays), *(Ranker.of(arrays, name) for name in _RANKERS))

    def save(self, path: Path) -> None:
        arrays = self.topics.arrays()
        for name in _RANKERS:
            arrays |= getattr(self, name).arrays(name)
        np.savez_compressed(path, allow_pickle=False, **arrays)
