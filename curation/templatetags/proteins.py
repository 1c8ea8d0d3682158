from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from curation.models.proteins import Protein

register = template.Library()


@register.filter
def symbol(protein: Protein) -> SafeString:
    shown = escape(protein.symbol)
    if not protein.is_identified:
        shown = f'<i title="Not identified">{shown}</i>'
    if protein.is_of_other_organism:
        shown += f' <span class="organism">{escape(protein.organism)}</span>'
    return mark_safe(shown)
