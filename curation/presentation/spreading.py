"""Places the nodes of a graph so that linked ones are near each other, and no labels overlap."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Array = NDArray[np.float64]

_THREADS = ThreadpoolController()
_ROUNDS = 40
_STEP, _HEIGHT, _GAP = 11, 44, 22  # of the lattice; of a dot with its label; between labels
_ROOM, _ASPECT = 11_000, 1.8  # the area for each node, and the shape of the whole


def spread(widths: Sequence[int], links: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Nodes are numbered as their labels' widths. Where two want one place, the earlier gets it."""
    with _THREADS.limit(limits=1):  # on matrices so small, two threads take three times as long
        wanted = _by_distance(_distances(len(widths), links))
    height = np.sqrt(_ROOM * len(widths) / _ASPECT)
    size = np.array([height * _ASPECT, height])
    wanted = (wanted - wanted.min(0)) / np.maximum(np.ptp(wanted, axis=0), 1) * size
    xs, ys = (np.arange(-2 * max(widths) - _HEIGHT, end + _HEIGHT * 2, _STEP) for end in size)
    # For each point of the lattice, half the width of the widest label that would fit there.
    room = np.full((len(xs), len(ys)), np.inf)
    places = []
    for (x, y), width in zip(wanted, widths, strict=True):
        away = np.where(room >= width / 2, np.add.outer((xs - x) ** 2, (ys - y) ** 2), np.inf)
        column, row = np.unravel_index(away.argmin(), away.shape)
        level = np.abs(ys - ys[row]) < _HEIGHT
        beside = np.abs(xs - xs[column]) - width / 2 - _GAP
        room[:, level] = np.minimum(room[:, level], beside[:, None])
        places.append((int(xs[column]), int(ys[row])))
    return places


def _distances(count: int, links: Sequence[tuple[int, int]]) -> Array:
    """In links. Nodes that no path joins are a little further apart than most that one does."""
    distances = np.full((count, count), np.inf)
    for a, b in links:
        distances[a, b] = distances[b, a] = 1
    np.fill_diagonal(distances, 0)
    for via in range(count):
        np.minimum(distances, np.add.outer(distances[via], distances[via]), out=distances)
    is_joined = np.isfinite(distances)
    return np.where(is_joined, distances, distances[is_joined].mean() + 2.5)


def _by_distance(distances: Array) -> Array:
    """Stress majorisation, from the places that classical scaling gives."""
    count = len(distances)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    places: Array = np.random.default_rng(0).normal(0, 0.1, (count, 2))
    places[:, : min(count, 2)] += (vectors * np.sqrt(np.abs(values)))[:, :-3:-1]
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / count)
    for _ in range(_ROUNDS):
        apart = np.sqrt(sum(np.subtract.outer(axis, axis) ** 2 for axis in places.T))
        pulls = weights * distances / np.maximum(apart, 1e-6)
        places = inverse @ (pulls.sum(1)[:, None] * places - pulls @ places)
    return places
