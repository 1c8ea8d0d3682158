"""Lays out a protein in the middle of a ring of its partners."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curation.models.proteins import Protein
from curation.models.relations import Relation

MOST_PARTNERS, MOST_CROSS_LINKS = 24, 40
_RADIUS, _LABEL_GAP = 190, 14


class Node(NamedTuple):
    protein: Protein
    x: int
    y: int
    label_x: int
    label_y: int
    anchor: str


class Edge(NamedTuple):
    relation: Relation
    ends: tuple[Protein, Protein]
    path: str
    width: float
    is_spoke: bool


class Network(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]


def network_of(
    centre: Protein, partners: Sequence[Protein], relations: Iterable[Relation]
) -> Network:
    """The centre is at the origin, and is not among the nodes."""
    nodes = [_node(one, number / len(partners)) for number, one in enumerate(partners)]
    by_id = {node.protein.id: node for node in (Node(centre, 0, 0, 0, 0, ""), *nodes)}
    edges = [_edge(one, by_id[one.a_id], by_id[one.b_id], centre) for one in relations]
    # Spokes are drawn last, so that they are the ones clicked where lines cross.
    return Network(nodes, sorted(edges, key=lambda edge: edge.is_spoke))


def _node(protein: Protein, turn: float) -> Node:
    """Starts off the vertical, where two labels side by side would collide."""
    across, down = math.sin(math.tau * turn + 0.13), -math.cos(math.tau * turn + 0.13)
    label = _RADIUS + _LABEL_GAP
    # Near the poles neighbours are almost level, so their labels are spread further apart.
    places = (across * _RADIUS, down * _RADIUS, across * label, down * label + 10 * down**9)
    x, y, label_x, label_y = map(round, places)
    return Node(protein, x, y, label_x, label_y, "start" if across > 0 else "end")


def _edge(relation: Relation, a: Node, b: Node, centre: Protein) -> Edge:
    is_spoke = centre in (a.protein, b.protein)
    x, y = (a.x + b.x) / 2, (a.y + b.y) / 2
    if not is_spoke and math.hypot(x, y) < _RADIUS / 3:  # it would run through the centre
        x, y = x + (a.y - b.y) / 4, y + (b.x - a.x) / 4
    elif not is_spoke:
        x, y = x * 0.8, y * 0.8
    path = f"M{a.x} {a.y}Q{x:.0f} {y:.0f} {b.x} {b.y}"
    width = min(1.5 + math.log2(max(relation.papers, 1)), 7)
    return Edge(relation, (a.protein, b.protein), path, round(width, 1), is_spoke)
