"""Whether a relation is in a file of known interactions."""

from django.db.models import Exists, OuterRef

from curation.models.known import KnownFile, KnownPair
from curation.models.relations import Relation

IS_KNOWN = Exists(KnownPair.objects.filter(a=OuterRef("a"), b=OuterRef("b")))


def files_knowing(relation: Relation) -> list[str] | None:
    """Their names. None while no file is loaded."""
    pairs = KnownPair.objects.filter(a=relation.a_id, b=relation.b_id, file=OuterRef("id"))
    files = KnownFile.objects.order_by("id").values_list("name", Exists(pairs))
    return [name for name, has_pair in files if has_pair] if files else None
