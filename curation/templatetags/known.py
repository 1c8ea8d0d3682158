from django import template

from curation.queries.known import files_knowing

register = template.Library()
register.simple_tag(files_knowing)
