from django import template
from django.db.models import QuerySet

from curation.models.proteins import Regrouping

register = template.Library()


@register.simple_tag
def regroupings() -> QuerySet[Regrouping]:
    return Regrouping.objects.all()
