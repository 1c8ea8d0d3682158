"""The pipeline with all that this installation has added to it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.conf import settings

from curation.actions.own_fcg import own_fcg
from curation.queries.proteins import current_lexicon
from curation.queries.tier_choice import current_adjustment

if TYPE_CHECKING:
    from extraction.pipeline import Pipeline


def loaded_pipeline() -> "Pipeline":
    """As bundled. It needs no database."""
    from extraction.pipeline import load_pipeline  # imports torch, which web processes never do

    return load_pipeline(settings.PPI_PARSER)


def installed_pipeline(tiers: Sequence[str]) -> "Pipeline":
    from extraction.tiers.registry import OwnModels

    own = OwnModels(own_fcg() if "fcg" in tiers else None, current_adjustment())
    return loaded_pipeline().using(current_lexicon(), own)
