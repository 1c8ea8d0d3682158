"""One paper's text, and the names in it."""

from django.contrib.auth.models import User
from django.db.models import Q

from curation.models.papers import Abstract, Paper, TaggedName, Tagging
from curation.models.proteins import Correction
from curation.queries.proteins import current_lexicon
from extraction.proteins.identity import name_key
from extraction.proteins.organisms import HUMAN


def standing_abstract(paper: Paper) -> Abstract | None:
    current = paper.abstracts.exclude(state=Abstract.State.REPLACED)
    return current.select_related("full_reading__user").order_by("id").last()


def tagged_names(paper_id: int) -> list[TaggedName]:
    """As the pipeline read them."""
    taggings = Tagging.objects.filter(abstract__paper=paper_id)
    standing = taggings.exclude(abstract__state=Abstract.State.REPLACED)
    return [*map(TaggedName._make, standing.values_list("mentions", flat=True).last() or ())]


def corrected_names(paper: Paper) -> list[TaggedName]:
    """As curators have corrected them, and so without what is no protein."""
    names = tagged_names(paper.id)
    corrections = corrections_for(paper, {name_key(one.name): one.key for one in names})
    keys = {spelling: one.protein and one.protein.key for spelling, one in corrections.items()}
    corrected = (one._replace(key=keys.get(name_key(one.name), one.key) or "") for one in names)
    return [one for one in corrected if one.key]


def corrections_for(
    paper: Paper, keys: dict[str, str], *, by_name_only: bool = False
) -> dict[str, Correction]:
    """The one that decides each spelling in this paper, given the key that the pipeline read."""
    reaching = Q(paper=paper) | Q(is_everywhere=True, paper__is_sample=paper.is_sample)
    standing = Correction.objects.filter(reaching, spelling__in=keys, undone_by=None)
    if by_name_only:
        standing = standing.filter(organism_choice=None)
    own, general = dict[str, Correction](), dict[str, Correction]()
    for one in standing.select_related("found", "protein").order_by("id"):
        if one.paper_id == paper.id and not one.is_everywhere:
            own[one.spelling] = one
        elif not one.protein or (one.found.taxon or HUMAN.taxon) == _taxon(keys[one.spelling]):
            general[one.spelling] = one
            if one.paper_id == paper.id:
                own.pop(one.spelling, None)
    return general | own


def _taxon(key: str) -> int:
    protein, (*_, suffix) = current_lexicon().protein(key), key.partition("@")
    return (protein.taxon if protein else int(suffix) if suffix.isdecimal() else 0) or HUMAN.taxon


def last_finished(user: User) -> Paper | None:
    finished = Paper.objects.filter(curator=user, changed__isnull=False).exclude(
        progress=Paper.Progress.STARTED
    )
    return finished.order_by("-changed").first()
