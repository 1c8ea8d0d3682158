"""The installation's lexicon, and stored proteins as it knows them."""

from datetime import datetime
from functools import lru_cache
from statistics import mode

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Collate, Upper

from curation.models.gene_tables import GeneTable
from curation.models.papers import Paper
from curation.models.proteins import Protein
from curation.models.relations import Evidence, Relation, Status
from curation.queries.gene_layers import layer_of
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon, load_lexicon


def current_lexicon() -> Lexicon:
    """The bundled one, with the tables that an administrator has loaded."""
    loaded = tuple(GeneTable.objects.order_by("id").values_list("id", "created"))
    return _with_tables(loaded) if loaded else load_lexicon()


@lru_cache(maxsize=1)
def _with_tables(loaded: tuple[tuple[int, datetime], ...]) -> Lexicon:
    tables = GeneTable.objects.filter(id__in=dict(loaded)).order_by("id")
    return load_lexicon().with_layers(map(layer_of, tables.iterator(chunk_size=1)))


def proteins_matching(search: str) -> QuerySet[Protein]:
    """By any synonym, in any organism, or from two letters on by the start of the symbol."""
    key = name_key(search)
    keys = [f"name:{key}", *(one.key for one in current_lexicon().in_any_organism(key))]
    matches = Q(key__in=keys) | Q(key__startswith=f"name:{key}@") | Q(orthologue__in=keys)
    if len(search) > 1:
        matches |= Q(folded__startswith=Upper(Value(search)))
    return Protein.objects.alias(folded=Collate(Upper("symbol"), "C")).filter(matches)


def usual_taxon(paper: Paper) -> int | None:
    """That of most of the proteins in its evidence."""
    pairs = Evidence.objects.filter(paper=paper, is_active=True)
    both = pairs.values_list("relation__a__taxon", "relation__b__taxon")
    return mode(taxa) if (taxa := [taxon for pair in both for taxon in pair if taxon]) else None


def orthologous_relations(relation: Relation) -> list[Relation]:
    """The same pair in other organisms."""
    keys = [one.orthologue or one.key for one in (relation.a, relation.b)]
    kin = Protein.objects.filter(Q(key__in=keys) | Q(orthologue__in=keys))
    human = {one.id: one.orthologue or one.key for one in kin}
    if len(human) <= 2:
        return []
    between = Relation.objects.filter(a__in=human, b__in=human, is_sample=relation.is_sample)
    return [
        other
        for other in between.exclude(status=Status.WITHDRAWN)
        .select_related("a", "b")
        .order_by("id")
        if other != relation and {human[other.a_id], human[other.b_id]} == set(keys)
    ]
