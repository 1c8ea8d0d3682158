from django import template
from django.contrib.auth.models import User

from curation.presentation.cards import Card
from curation.presentation.experiments import ShownExperiments

register = template.Library()


@register.filter
def experiments_for(card: Card, reader: User) -> ShownExperiments:
    return card.experiments_for(reader.id)
