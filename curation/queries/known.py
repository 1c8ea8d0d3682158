"""Whether a relation is in a file of known interactions."""

from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from curation.models.known import KnownFile, KnownPair
from curation.models.relations import Relation
from curation.queries.precompiled import Given, Precompiled

_PAIR = KnownPair.objects.filter(a=OuterRef("a"), b=OuterRef("b"))
IS_KNOWN = Exists(_PAIR)
# Given NOT EXISTS, PostgreSQL expects every pair to be known, and plans to read them all.
IS_NEW = Coalesce(Subquery(_PAIR.values(is_new=Value(False))[:1]), Value(True))
_IN_FILE = Exists(KnownPair.objects.filter(a=Given("a"), b=Given("b"), file=OuterRef("id")))
_FILES = Precompiled(KnownFile.objects.order_by("id").values_list("name", _IN_FILE))


def files_knowing(relation: Relation) -> list[str] | None:
    """Their names. None while no file is loaded."""
    files = _FILES.all(a=relation.a_id, b=relation.b_id)
    return [name for name, has_pair in files if has_pair] if files else None
