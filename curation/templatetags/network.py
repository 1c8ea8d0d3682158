"""A network's drawing and its table. A template takes several times as long over so many parts."""

from collections.abc import Callable
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from curation.models.proteins import Protein
from curation.models.relations import Relation, Status
from curation.presentation.network import Edge, Network, Node
from curation.queries.known import KNOWN, NEW
from curation.queries.links import Link
from curation.templatetags.proteins import symbol

register = template.Library()
Address = Callable[[int], str]

_NOVELTY = {KNOWN: ' <span class="tag">Known</span>', NEW: ' <span class="tag">New</span>'}
_LABELS = {status.value: str(status.label) for status in Status}


@register.simple_tag
def drawing(network: Network, page: str, query: str, centre: Protein | None) -> SafeString:
    to_relation, to_protein = _address("relation"), _address(page, query)
    names_organisms = bool(centre and centre.is_of_other_organism)
    edges = (_edge(edge, to_relation) for edge in network.edges)
    nodes = (_node(node, to_protein, names_organisms) for node in network.nodes)
    return mark_safe("\n".join([*edges, *nodes]))


@register.simple_tag
def link_rows(
    links: list[Link], page: str, query: str, is_merged: bool, centre: Protein | None
) -> SafeString:
    """A merged row has a line for each of its relations."""
    to_relation, to_protein = _address("relation"), _address(page, query)
    rows = []
    for link in links:
        sides = [link.other_than(centre)] if centre else list(dict.fromkeys([link.a, link.b]))
        names = " – ".join(f'<a href="{to_protein(one.id)}">{symbol(one)}</a>' for one in sides)
        own = link.relations
        evidence = (
            f'<a href="{to_relation(one.id)}">{_counted(one.sentences, "sentence")}</a>'
            + (_organisms(one, link) if is_merged else "")
            for one in own
        )
        rows.append(
            f'<tr class="{"beside" * link.is_beside}">'
            f'<th scope="row">{names}{" with itself" * (link.a == link.b)}</th>'
            f'<td class="nowrap">{"<br>".join(map(_tags, own))}</td>'
            f'<td class="number">{"<br>".join(f"{one.papers:,}" for one in own)}</td>'
            f'<td class="nowrap">{"<br>".join(evidence)}</td></tr>'
        )
    return mark_safe("\n".join(rows))


def _address(name: str, query: str = "") -> Address:
    before, _, after = reverse(name, args=[0]).rpartition("0")
    after += f"?{escape(query)}" if query else ""
    return lambda number: f"{before}{number}{after}"


def _edge(edge: Edge, address: Address) -> str:
    a, b, relations, _ = link = edge.link
    names = f"{a.symbol} with itself" if a == b else f"{a.symbol} – {b.symbol}"
    facts = (f"{_LABELS[one.status].lower()}, {_counted(one.papers, 'paper')}" for one in relations)
    return (
        f'<a class="edge {link.status}{" between" * edge.is_faint}" tabindex="-1"'
        f' href="{address(relations[0].id)}" data-ends="{a.id} {b.id}">'
        f'<title>{escape(names)}: {"; ".join(facts)}</title><path class="target" d="{edge.path}"/>'
        f'<path d="{edge.path}" stroke-width="{edge.width}"/></a>'
    )


def _node(node: Node, address: Address, names_organism: bool) -> str:
    protein = node.protein
    label = escape(_cut(protein.symbol, 13))
    if names_organism or protein.is_of_other_organism:
        label += f" <tspan>{escape(_cut(protein.organism, 9))}</tspan>"
    kinds = " unidentified" * (not protein.is_identified) + " outside" * node.is_outside
    return (
        f'<a class="node{kinds}" tabindex="-1" href="{address(protein.id)}" data-id="{protein.id}">'
        f"<title>{escape(': '.join(filter(None, (protein.symbol, protein.name))))}</title>"
        f'<circle cx="{node.x}" cy="{node.y}" r="7"/>'
        f'<text x="{node.label_x}" y="{node.label_y}" text-anchor="{node.anchor}">'
        f"{label}</text></a>"
    )


def _tags(relation: Relation) -> str:
    novelty = _NOVELTY.get(getattr(relation, "novelty", ""), "")
    return f'<span class="tag {relation.status}">{_LABELS[relation.status]}</span>{novelty}'


def _organisms(relation: Relation, link: Link) -> str:
    """Where its proteins are not those that the row is named after."""
    others = (one.organism for one in (relation.a, relation.b) if one not in (link.a, link.b))
    names = ", ".join(dict.fromkeys(others))
    return names and f' <span class="organism">{escape(_cut(names, 14))}</span>'


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
