"""The rows of the queue. Every vote shows them anew, and a template takes four times as long."""

from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from curation.models.relations import Relation, Status
from curation.templatetags.proteins import symbol

register = template.Library()


@register.simple_tag
def queue_rows(
    relations: list[Relation], current: Relation | None, colleagues: dict[int, str], query: str
) -> SafeString:
    before_id, _, after_id = reverse("relation", args=[0]).rpartition("0")
    after_id += f"?{escape(query)}"
    rows = []
    for relation in relations:
        mark = ' aria-current="true"' if relation == current else ""
        rows.append(
            f'<li><a href="{before_id}{relation.id}{after_id}"{mark}>'
            f'<span class="pair">{symbol(relation.a)} – {symbol(relation.b)}</span>'
            f"{_tag(relation, colleagues.get(relation.id))}{_support(relation)}</a></li>"
        )
    return mark_safe("\n".join(rows))


def _tag(relation: Relation, colleague: str | None) -> str:
    if colleague:
        name = escape(Truncator(colleague).chars(10))
        return f' <span class="tag" title="At work on it">{name}</span>'
    return ' <span class="tag sample">Sample</span>' if relation.is_sample else ""


def _support(relation: Relation) -> str:
    if not relation.papers or relation.status == Status.REJECTED:
        return ""
    return f' <span class="count">{relation.papers:,} paper{"s" * (relation.papers > 1)}</span>'
