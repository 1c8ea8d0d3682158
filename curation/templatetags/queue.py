"""The rows of the queue. Every vote shows them anew, and a template takes four times as long."""

from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from curation.models.relations import Relation, Status
from curation.review.queue import Entry
from curation.templatetags.proteins import symbol

register = template.Library()
_BESIDE = ' class="beside"'


@register.simple_tag
def queue_rows(
    entries: list[Entry],
    relations: list[Relation],
    current: Relation | None,
    colleagues: dict[int, str],
    query: str,
) -> SafeString:
    before_id, _, after_id = reverse("relation", args=[0]).rpartition("0")
    after_id += f"?{escape(query)}"
    by_id, rows = {relation.id: relation for relation in relations}, []
    for entry in entries:
        for number, places in enumerate(entry.rows):
            if not (row := [by_id[place.id] for place in places if place.id in by_id]):
                continue
            first, mark = row[0], ' aria-current="true"' if current in row else ""
            rows.append(
                f'<li{_BESIDE if number else ""}><a href="{before_id}{first.id}{after_id}"{mark}>'
                f'<span class="pair">{_pair(row)}</span>'
                f"{_tag(first, colleagues.get(first.id))}{_support(row)}</a></li>"
            )
    return mark_safe("\n".join(rows))


def _pair(row: list[Relation]) -> str:
    """Orthologues go by their human names, followed by the other organisms."""
    named = min(row, key=lambda one: one.a.is_of_other_organism + one.b.is_of_other_organism)
    a, b = named.a, named.b
    others = (side.organism for one in row for side in (one.a, one.b) if side not in (a, b))
    more = escape(", ".join(dict.fromkeys(others))) if len(row) > 1 else ""
    names = f"{symbol(a)} with itself" if a == b else f"{symbol(a)} – {symbol(b)}"
    return f'{names} <span class="organism">+{more}</span>' if more else names


def _tag(relation: Relation, colleague: str | None) -> str:
    if colleague:
        name = escape(Truncator(colleague).chars(10))
        return f' <span class="tag" title="At work on it">{name}</span>'
    return ' <span class="tag sample">Sample</span>' if relation.is_sample else ""


def _support(row: list[Relation]) -> str:
    """Those of orthologues are not added up, because one paper may support several."""
    papers = [one.papers for one in row if one.papers and one.status != Status.REJECTED]
    if not papers:
        return ""
    counts = "+".join(f"{count:,}" for count in papers)
    return f' <span class="count">{counts} paper{"s" * (sum(papers) > 1)}</span>'
