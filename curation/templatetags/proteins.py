"""A filter, because a page of the queue would include a template 80 times."""

from django import template
from django.utils.html import format_html

from curation.models.proteins import Protein

register = template.Library()


@register.filter
def symbol(protein: Protein) -> str:
    shown = protein.symbol
    if not protein.is_identified:
        shown = format_html('<i title="Not identified">{}</i>', shown)
    if protein.is_of_other_organism:
        shown = format_html('{} <span class="organism">{}</span>', shown, protein.organism)
    return shown
