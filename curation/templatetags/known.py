from django import template

from curation.queries.known import files_knowing, is_new

register = template.Library()
register.simple_tag(files_knowing)
register.filter(is_new)
