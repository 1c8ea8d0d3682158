"""Li et al.'s SVMs on FCD features: for each EDF root and each CDF, the sum of the degrees."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from extraction.tiers.fcg.couplings import Couplings
from extraction.tiers.fcg.described import Block, Described, Floats, Labelled
from extraction.tiers.fcg.feature_tables import Features
from extraction.tiers.fcg.lexical_model import linear_svm
from extraction.tiers.fcg.ngrams import AREAS, CONJUNCTS, Keys, Numbers

DIMENSIONS = 200
_C, _GAMMA = 2, 1  # for vectors of about unit length
_TOLERANCE = 0.5  # of the linear SVM, which on dense vectors gains nothing from a finer one
_SHORT = 3  # vectors of about this length rest on too few counts to be stretched
_LARGEST_KERNEL = 8000  # rows; holding it whole is faster, but takes their square in memory

# Each kind of EDF has its roots, and each root a weight. GA-EDFs are not in the paper.
ROOTS = {
    "SP": {Block(("SP-Lex",), area): 1.0 for area in AREAS},
    "CP": {Block(("CP-Lex",), sides): 0.5 for sides in CONJUNCTS},
    "DS": {Block(("DS",)): 0.5},
    "GA": {
        Block(("GA-BOW", "GA-Lex"), area): 1.5 if area == "Inner_Area" else 0.7 for area in AREAS
    },
}


class FcdDesign(NamedTuple):
    edfs: tuple[str, ...]
    measure: str = "fcd"
    is_linear: bool = False


class Projection(NamedTuple):
    axes: Floats
    centre: Floats  # along those axes

    def __call__(self, vectors: Floats) -> Floats:
        return np.asarray(vectors @ self.axes.astype(np.float32) - self.centre)


@dataclass
class FcdModel:
    """A linear one projects onto its weights, and has no support vectors."""

    design: FcdDesign
    couplings: Couplings
    cdfs: Keys
    projection: Projection
    support: Floats
    coefficients: Floats
    bias: float

    @classmethod
    def fit(
        cls, design: FcdDesign, couplings: Couplings, cdfs: Keys, train: Labelled
    ) -> tuple["FcdModel", Floats]:
        """The model, and the held-out margins of its training pairs."""
        vectors = fcd_features(design, couplings, cdfs, train.described)
        fitted, held_out = (_fit_linear if design.is_linear else _fit_rbf)(vectors, train)
        return cls(design, couplings, cdfs, **fitted), held_out

    def margins(self, described: Described) -> Floats:
        points = self.projection(fcd_features(self.design, self.couplings, self.cdfs, described))
        if self.design.is_linear:
            return points[:, 0] + self.bias
        return _kernel(points, self.support.astype(np.float32)) @ self.coefficients + self.bias


def fcd_features(
    design: FcdDesign, couplings: Couplings, cdfs: Keys, described: Described
) -> Floats:
    """Under each root, square roots of the sums, brought half way to unit length.

    Otherwise long sentences, and the few CDFs that couple with everything, drown the others.
    """

    def compute(root: Block, whole: Described) -> Features:
        edfs = whole.features(root).over(couplings.edfs).astype(np.float32)
        return Features(couplings.cdfs, (edfs @ couplings.degrees(design.measure)).toarray())

    columns, parts = np.searchsorted(couplings.cdfs, cdfs), []
    for root, weight in (item for name in design.edfs for item in ROOTS[name].items()):
        key = root, couplings, design.measure
        sums = described.derived(key, partial(compute, root)).table[:, columns]
        lengths = np.sqrt(sums.sum(axis=1, keepdims=True))
        parts.append(weight * np.sqrt(sums / (lengths + _SHORT)))
    return np.hstack(parts)


def _fit_linear(vectors: Floats, train: Labelled) -> tuple[Mapping[str, Any], Floats]:
    centre = vectors.mean(axis=0)
    length = _usual_length(vectors - centre)
    points = np.ascontiguousarray((vectors - centre) / length)

    def margins(seen: Numbers, unseen: Numbers) -> Floats:
        weights, bias = linear_svm(points, train, seen, _TOLERANCE)
        return np.asarray(points[unseen] @ weights + bias)

    weights, bias = linear_svm(points, train, np.arange(len(points)), _TOLERANCE)
    axes, none = weights[:, None] / length, np.zeros(0)
    fitted = {"projection": Projection(axes, centre @ axes), "support": none, "coefficients": none}
    return fitted | {"bias": bias}, train.held_out(margins)


def _fit_rbf(vectors: Floats, train: Labelled) -> tuple[Mapping[str, Any], Floats]:
    from sklearn.svm import SVC  # scoring needs none of it, and it is slow to load

    projection = _svd(vectors)
    points = projection(vectors)
    kernel = _kernel(points, points) if len(points) <= _LARGEST_KERNEL else None

    def fit(rows: Numbers) -> tuple[Numbers, Floats, float]:
        svm = SVC(C=_C, gamma=_GAMMA, kernel="rbf" if kernel is None else "precomputed", tol=0.01)
        inputs = points[rows] if kernel is None else kernel[rows][:, rows]
        svm.fit(inputs, train.labels[rows], train.weights[rows])
        return rows[svm.support_], svm.dual_coef_[0], float(svm.intercept_[0])

    def margins(seen: Numbers, unseen: Numbers) -> Floats:
        support, coefficients, bias = fit(seen)
        return _kernel(points[unseen], points[support]) @ coefficients + bias

    support, coefficients, bias = fit(np.arange(len(points)))
    fitted = {"projection": projection, "support": points[support].astype(np.float16)}
    return fitted | {"coefficients": coefficients, "bias": bias}, train.held_out(margins)


def _svd(vectors: Floats) -> Projection:
    """Half way to the paper's left-singular vectors, which lift weak axes as high as strong."""
    from sklearn.utils.extmath import randomized_svd

    centre = vectors.mean(axis=0)
    centred, size = vectors - centre, min(DIMENSIONS, *vectors.shape)
    _, strengths, directions = randomized_svd(centred, size, n_iter=1, random_state=0)
    real = strengths >= strengths[0] / 1000  # a small corpus has fewer axes; the rest are noise
    axes = directions[real].T / np.sqrt(strengths[real] + 1e-6)
    axes = (axes / _usual_length(centred @ axes)).astype(np.float16)
    return Projection(axes, centre @ axes.astype(np.float32))


def _usual_length(vectors: Floats) -> float:
    return float(np.sqrt(np.square(vectors).sum(axis=1).mean())) or 1.0


def _kernel(rows: Floats, columns: Floats) -> Floats:
    kernel: Floats = 2 * rows @ columns.T
    kernel -= np.square(rows).sum(axis=1)[:, None]
    kernel -= np.square(columns).sum(axis=1)
    return np.exp(_GAMMA * kernel)
