"""Whether a relation is in a file of known interactions, or could have been."""

from django.db import connection
from django.db.models import BooleanField, Case, Exists, OuterRef, Q, Subquery, Value, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce

from curation.models.known import KnownFile, KnownPair
from curation.models.relations import Relation

NOVELTIES = NEW, KNOWN, UNCHECKED = "new", "known", "unchecked"

# The kind of the pair `a_id`, `b_id`, as "9606 10090" or "9606 itself". A file can only have been
# matched to proteins of the lexicon: not to a bare name, nor to an accession that a curator typed.
_KIND_OF_PAIR = """
    SELECT least(one.taxon, other.taxon) || ' ' ||
           CASE WHEN one.id = other.id THEN 'itself' ELSE greatest(one.taxon, other.taxon)::text END
    FROM curation_protein one, curation_protein other
    WHERE one.id = a_id AND other.id = b_id AND {} AND {}
""".format(
    *(
        f"NOT ({side}.key ^@ 'name:' OR {side}.name = ''"
        f" AND ({side}.key ^@ 'UniProt:' OR {side}.key ^@ 'NCBIGene:'))"
        for side in ("one", "other")
    )
)
_KINDS_IN_FILES = "ARRAY(SELECT unnest(kinds) FROM curation_knownfile)"

_PAIR = KnownPair.objects.filter(a=OuterRef("a"), b=OuterRef("b"))
IS_KNOWN = Exists(_PAIR)
# Given NOT EXISTS, PostgreSQL expects every pair to be known, and plans to read them all.
_IS_ABSENT = Coalesce(Subquery(_PAIR.values(is_absent=Value(False))[:1]), Value(True))
# Of a coalesce it expects half to hold. Of an equation next to none, and it would sort them all.
_IS_COVERED = RawSQL(
    f"coalesce(({_KIND_OF_PAIR}) = ANY({_KINDS_IN_FILES}), false)",
    [],
    BooleanField(),
)
NOVELTY = Case(
    When(IS_KNOWN, then=Value(KNOWN)), When(_IS_COVERED, then=Value(NEW)), default=Value(UNCHECKED)
)


def with_novelty(novelty: str) -> Q:
    if novelty == KNOWN:
        return Q(IS_KNOWN)
    if not KnownFile.objects.exists():
        return Q(id=0) if novelty == NEW else Q()
    return Q(_IS_ABSENT) & (Q(_IS_COVERED) if novelty == NEW else ~Q(_IS_COVERED))


def files_knowing(relation: Relation) -> list[str] | None:
    """Their names. None while no file is loaded."""
    pair = KnownPair.objects.filter(a=relation.a_id, b=relation.b_id, file=OuterRef("id"))
    files = KnownFile.objects.order_by("id").values_list("name", Exists(pair))
    return [name for name, has_pair in files if has_pair] if files else None


def is_new(relation: Relation) -> bool:
    return Relation.objects.filter(_IS_ABSENT, _IS_COVERED, id=relation.id).exists()


def kinds_in(file: KnownFile) -> list[str]:
    """The kinds of pair that it has any of. Only those can be called new."""
    pairs = f"curation_knownpair, LATERAL ({_KIND_OF_PAIR}) pair (kind)"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT DISTINCT kind FROM {pairs} WHERE file_id = %s", [file.id])
        return sorted(kind for (kind,) in cursor.fetchall())
