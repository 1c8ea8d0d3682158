"""Lets a page leave out the controls that its reader cannot use."""

from django import template
from django.contrib.auth.models import User

from curation.roles import Role, role_of

register = template.Library()


@register.filter
def can_curate(user: User) -> bool:
    return role_of(user) >= Role.CURATOR
