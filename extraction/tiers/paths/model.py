"""The `paths` tier: logistic regression on the dependency path and the words near it."""

import gzip
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from scipy.special import expit

from extraction.syntax.graph import Arc
from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers import Pair, Place
from extraction.tiers.pair_paths import candidate_path, is_asserted, words_around, words_on
from extraction.tiers.paths.tier import STRICT_THRESHOLD, Classifier
from extraction.tiers.rules.relation_words import word_named

_FORMAT = 1
_LONGEST_PATH = 8
_STEM = 6


@dataclass
class PathModel(Classifier):
    weights: dict[str, float] = field(default_factory=dict)
    bias: float = 0.0
    documents: list[str] = field(default_factory=list)  # that a shipped model was trained on
    threshold = STRICT_THRESHOLD

    @classmethod
    def load(cls, path: Path) -> "PathModel":
        content = json.loads(gzip.decompress(path.read_bytes()))
        return cls(content["weights"], content["bias"], content["documents"])

    def save(self, path: Path) -> None:
        content = json.dumps({"format": _FORMAT, **asdict(self)})
        path.write_bytes(gzip.compress(content.encode(), mtime=0))

    def fit(self, pairs: Sequence[Pair], labels: Sequence[bool]) -> None:
        # Imported here, since scoring needs none of it and it is slow to load.
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import StratifiedKFold, cross_val_predict

        vectorizer, model = DictVectorizer(), LogisticRegression(C=0.02, solver="liblinear")
        rows = [dict.fromkeys(path_features(pair, candidate_path(pair)), 1) for pair in pairs]
        table = vectorizer.fit_transform(rows)
        table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
        # Unshuffled folds keep the pairs of a document together.
        folds = StratifiedKFold(3)
        held_out = cross_val_predict(model, table, labels, cv=folds, method="decision_function")
        calibration = LogisticRegression().fit(held_out[:, None], labels)
        slope = calibration.coef_[0, 0]
        weights = (model.fit(table, labels).coef_[0] * slope).round(3).tolist()
        named = zip(vectorizer.feature_names_, weights, strict=True)
        self.weights = {name: weight for name, weight in named if abs(weight) >= 0.005}
        self.bias = float(model.intercept_[0] * slope + calibration.intercept_[0])

    def scores(self, pairs: Sequence[Pair]) -> list[float]:
        return [self._score(pair) for pair in pairs]

    def _score(self, pair: Pair) -> float:
        if not (path := candidate_path(pair)):
            return 0.0
        features = sorted(set(path_features(pair, path)))
        score = float(expit(self.bias + sum(self.weights.get(name, 0) for name in features)))
        return 0.0 if score > self.threshold and not is_asserted(pair, path) else round(score, 4)


def path_features(pair: Pair, path: list[Arc]) -> Iterator[str]:
    if not path:
        yield "no candidate"
        return
    yield from _walk_features(pair.places[0], path)
    before, between, after = (list(map(stem, words)) for words in words_around(pair))
    yield f"distance {min(len(between), 5 + len(between) // 5, 10)}"
    yield f"proteins between {min(between.count('P'), 4)}"
    yield f"proteins {min((before + between + after).count('P'), 8)}"
    yield from (f"between {word}" for word in between)
    yield from (f"before {word}" for word in before[-3:])
    yield from (f"after {word}" for word in after[:3])
    yield f"left {' '.join(before[-2:])}"
    yield f"inner left {' '.join(between[:2])}"
    yield f"inner right {' '.join(between[-2:])}"
    yield f"right {' '.join(after[:2])}"
    if len(between) <= 3:
        yield f"joined by {' '.join(between)}"


def _walk_features(start: Place, path: list[Arc]) -> Iterator[str]:
    yield f"steps {min(len(path), _LONGEST_PATH)}"
    if len(path) > _LONGEST_PATH:
        return
    indices = words_on(path, start.word)
    words = ["A", *(start.graph.words[index] for index in indices[1:-1]), "B"]
    steps = [
        (">" if arc.head == index else "<") + arc.label
        for arc, index in zip(path, indices, strict=False)
    ]
    yield f"path {' '.join(steps)}"
    for names in (list(map(stem, words)), list(map(word_kind, words))):
        yield from (f"on path {name}" for name in names[1:-1])
        for before, step, after in zip(names, steps, names[1:], strict=False):
            yield from (f"walk {before} {step}", f"walk {step} {after}")
            yield f"walk {before} {step} {after}"
        for before, name, after in zip(steps, names[1:], steps[1:], strict=False):
            yield f"walk {before} {name} {after}"
    yield f"kinds {sorted(set(map(word_kind, words)))} {min(len(path), 5)}"


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return "P" if word == PLACEHOLDER.lower() else word[:_STEM]


@lru_cache(maxsize=100_000)
def word_kind(word: str) -> str:
    if relation_word := word_named(word):
        return f"*{relation_word.word_class if relation_word.type != 'binding' else 'binding'}"
    return stem(word) if word in ("A", "B", PLACEHOLDER.lower()) else "*"
