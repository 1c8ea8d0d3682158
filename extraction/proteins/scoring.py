"""The small logistic regressions that weigh the signs for a gene and for a species."""

import json
from pathlib import Path
from typing import NamedTuple

Signs = dict[str, float]


class Scorer(NamedTuple):
    weights: dict[str, float]
    bias: float

    def score(self, signs: Signs) -> float:
        """Above zero for yes."""
        return self.bias + sum(self.weights.get(sign, 0) * value for sign, value in signs.items())


class Scorers(NamedTuple):
    gene: Scorer
    species: Scorer

    @classmethod
    def load(cls, path: Path) -> "Scorers":
        return cls(**{name: Scorer(**one) for name, one in json.loads(path.read_text()).items()})

    def save(self, path: Path) -> None:
        content = {name: scorer._asdict() for name, scorer in self._asdict().items()}
        path.write_text(json.dumps(content, indent=1) + "\n")
