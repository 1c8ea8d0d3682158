"""Networks to draw: a protein in a ring of its partners, or any links spread over a plane."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from curation.models.proteins import Protein
from curation.presentation.spreading import spread
from curation.queries.links import Link

MOST_PARTNERS, MOST_CROSS_LINKS, MOST_LINKS = 24, 40, 80
_RADIUS, _LABEL_GAP, _LOOP = 190, 14, 34
_BEND, _LETTER, _LONGEST_LABEL = 0.12, 9, 13
_MARGIN, _SMALLEST = (70, 45), (760, 340)


class Node(NamedTuple):
    protein: Protein
    x: int
    y: int
    label_x: int
    label_y: int
    anchor: str = "middle"
    is_outside: bool = False  # of the gene list


class Edge(NamedTuple):
    link: Link
    path: str
    width: float
    is_faint: bool


class Network(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    box: str


def ring_around(centre: Protein, partners: Sequence[Protein], links: Iterable[Link]) -> Network:
    """The centre is at the origin, and is not among the nodes."""
    nodes = [_on_ring(one, number / len(partners)) for number, one in enumerate(partners)]
    at = {node.protein: node for node in (Node(centre, 0, 0, 0, 0), *nodes)}
    edges = [_in_ring(link, at[link.a], at[link.b], centre) for link in links]
    # Spokes are drawn last, so that they are the ones clicked where lines cross.
    return Network(nodes, sorted(edges, key=lambda edge: not edge.is_faint), "-330 -232 660 464")


def spread_out(links: Sequence[Link], listed: Collection[int]) -> Network:
    """There must be a link."""
    degrees = Counter(side for link in links for side in (link.a, link.b))
    numbers = {protein: number for number, (protein, _) in enumerate(degrees.most_common())}
    widths = [_label_width(protein) for protein in numbers]
    places = spread(widths, [(numbers[link.a], numbers[link.b]) for link in links])
    at = {
        protein: Node(protein, x, y, x, y + 17, is_outside=protein.id not in listed)
        for protein, (x, y) in zip(numbers, places, strict=True)
    }
    edges = [_bent(link, at[link.a], at[link.b]) for link in links]
    (left, width), (top, height) = map(_extent, zip(*places, strict=True), _MARGIN, _SMALLEST)
    return Network(list(at.values()), edges, f"{left} {top} {width} {height}")


def _label_width(protein: Protein) -> int:
    organism = min(len(protein.organism), 9) if protein.is_of_other_organism else 0
    return _LETTER * (min(len(protein.symbol), _LONGEST_LABEL) + organism)


def _extent(places: Sequence[int], margin: int, least: int) -> tuple[int, int]:
    size = max(max(places) - min(places) + 2 * margin, least)
    return (max(places) + min(places) - size) // 2, size


def _on_ring(protein: Protein, turn: float) -> Node:
    """Starts off the vertical, where two labels side by side would collide."""
    across, down = math.sin(math.tau * turn + 0.13), -math.cos(math.tau * turn + 0.13)
    label = _RADIUS + _LABEL_GAP
    # Near the poles neighbours are almost level, so their labels are spread further apart.
    places = (across * _RADIUS, down * _RADIUS, across * label, down * label + 10 * down**9)
    x, y, label_x, label_y = map(round, places)
    return Node(protein, x, y, label_x, label_y, "start" if across > 0 else "end")


def _in_ring(link: Link, a: Node, b: Node, centre: Protein) -> Edge:
    is_spoke = centre in (a.protein, b.protein)
    if a is b:  # a partner's loop points inwards, away from its label
        across, down = (0.0, -1.8) if is_spoke else (-a.x / _RADIUS, -a.y / _RADIUS)
        return _edge(link, _loop(a, across, down), is_faint=not is_spoke)
    x, y = (a.x + b.x) / 2, (a.y + b.y) / 2
    if not is_spoke and math.hypot(x, y) < _RADIUS / 3:  # it would run through the centre
        x, y = x + (a.y - b.y) / 4, y + (b.x - a.x) / 4
    elif not is_spoke:
        x, y = x * 0.8, y * 0.8
    return _edge(link, f"M{a.x} {a.y}Q{x:.0f} {y:.0f} {b.x} {b.y}", is_faint=not is_spoke)


def _bent(link: Link, a: Node, b: Node) -> Edge:
    """A straight line through a third dot would read as two links. network.js bends it alike."""
    x, y = (a.x + b.x) / 2 + (a.y - b.y) * _BEND, (a.y + b.y) / 2 + (b.x - a.x) * _BEND
    return _edge(link, _loop(a, 0, -1) if a is b else f"M{a.x} {a.y}Q{x:.0f} {y:.0f} {b.x} {b.y}")


def _loop(node: Node, across: float, down: float) -> str:
    handles = ((across + side * down, down - side * across) for side in (0.8, -0.8))
    return (
        f"M{node.x} {node.y}c{' '.join(f'{x * _LOOP:.0f} {y * _LOOP:.0f}' for x, y in handles)} 0 0"
    )


def _edge(link: Link, path: str, *, is_faint: bool = False) -> Edge:
    return Edge(link, path, round(min(1.5 + math.log2(max(link.papers, 1)), 7), 1), is_faint)
