"""Stores lists of genes."""

from django.contrib.auth.models import User

from curation.lists.reading import read_list
from curation.models.gene_lists import GeneList
from curation.queries.proteins import current_lexicon
from extraction.proteins.identity import unidentified
from extraction.proteins.organisms import Organism

_NAMED = 3  # genes in the name of a list that was given none


def store_gene_list(user: User, name: str, text: str, organism: Organism) -> GeneList:
    """A name that is not recognised still finds the unidentified names that are spelt like it."""
    text = text.replace("\0", "")
    reading = read_list(text, current_lexicon(), organism)
    proteins, report = list(reading.proteins.values()), reading.report
    unread = [*report["unknown"], *(spelt for spelt, _ in report["doubtful"])]
    everything = [*proteins, *(unidentified(spelt, organism) for spelt in unread)]
    first = ", ".join(one.symbol[:20] for one in everything[:_NAMED])
    more = len(everything) - _NAMED
    return GeneList.objects.create(
        user=user,
        name=name or (f"{first} and {more:,} more" if more > 0 else first),
        text=text,
        organism=organism.name,
        taxon=organism.taxon,
        size=len(proteins),
        keys=[one.key for one in everything],
        human_keys=[one.orthologue or one.key for one in everything],
        report=report,
    )


def may_remove(user: User, genes: GeneList) -> bool:
    return user.is_superuser or genes.user_id == user.id
