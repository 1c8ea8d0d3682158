"""Whether a relation is in a file of known interactions."""

from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from curation.models.known import KnownFile, KnownPair
from curation.models.relations import Relation

_PAIR = KnownPair.objects.filter(a=OuterRef("a"), b=OuterRef("b"))
IS_KNOWN = Exists(_PAIR)
# Given NOT EXISTS, PostgreSQL expects every pair to be known, and plans to read them all.
IS_NEW = Coalesce(Subquery(_PAIR.values(is_new=Value(False))[:1]), Value(True))


def files_knowing(relation: Relation) -> list[str] | None:
    """Their names. None while no file is loaded."""
    pair = KnownPair.objects.filter(a=relation.a_id, b=relation.b_id, file=OuterRef("id"))
    files = KnownFile.objects.order_by("id").values_list("name", Exists(pair))
    return [name for name, has_pair in files if has_pair] if files else None
