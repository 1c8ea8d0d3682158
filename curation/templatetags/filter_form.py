"""The menus of the filters. Every vote shows them anew, and a template takes far longer."""

from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from curation.queries.filter_menus import FilterMenus, Menu
from curation.queries.filters import Filters

register = template.Library()
_LONGEST = 60


@register.simple_tag
def menus_of(filters: Filters) -> FilterMenus:
    return FilterMenus(filters)


@register.simple_tag
def menu(one: Menu, width: str = "", unset: str = "Any") -> SafeString:
    options = "".join(
        f'<option value="{escape(value)}"{" selected" * (value == one.chosen)}>'
        f"{escape(label[:_LONGEST])}</option>"
        for value, label in (({"": unset} if unset else {}) | one.options).items()
    )
    select = f'<select name="{one.name}">{options}</select>'
    return mark_safe(f'<label class="{width}">{one.label} {select}</label>')
