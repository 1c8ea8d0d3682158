"""One paper's text, and the names in it."""

from django.contrib.auth.models import User

from curation.models.papers import Abstract, Paper, TaggedName, Tagging
from curation.models.proteins import Correction
from extraction.proteins.identity import name_key


def standing_abstract(paper: Paper) -> Abstract | None:
    current = paper.abstracts.exclude(state=Abstract.State.REPLACED)
    return current.select_related("full_reading__user").order_by("id").last()


def tagged_names(paper_id: int) -> list[TaggedName]:
    """As the pipeline read them."""
    taggings = Tagging.objects.filter(abstract__paper=paper_id)
    standing = taggings.exclude(abstract__state=Abstract.State.REPLACED)
    return [*map(TaggedName._make, standing.values_list("mentions", flat=True).last() or ())]


def corrected_names(paper: Paper) -> list[TaggedName]:
    """By the paper's own corrections, and without what is nowhere a protein."""
    names = tagged_names(paper.id)
    standing = Correction.objects.filter(
        spelling__in={name_key(one.name) for one in names}, undone_by=None
    )
    reaching = standing.filter(paper=paper) | standing.filter(is_everywhere=True, protein=None)
    keys = dict(reaching.order_by("id").values_list("spelling", "protein__key"))
    corrected = (one._replace(key=keys.get(name_key(one.name), one.key) or "") for one in names)
    return [one for one in corrected if one.key]


def last_finished(user: User) -> Paper | None:
    finished = Paper.objects.filter(curator=user).exclude(progress=Paper.Progress.STARTED)
    return finished.order_by("-changed").first()
