"""Loads and removes tables of genes. Either has every abstract extracted again."""

from dataclasses import asdict, astuple, fields
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.tier_choice import choose_tiers
from curation.evidence.identifiers import identify_chosen_names
from curation.evidence.relations import lock_corrections
from curation.models.gene_tables import GeneTable
from curation.models.proteins import Protein
from curation.queries.proteins import current_lexicon
from curation.queries.tier_choice import current_choice
from extraction.errors import UserError
from extraction.proteins import identity
from extraction.proteins.gene_tables import read_genes
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import HUMAN, Organism
from extraction.readers.unpacking import unpacked
from extraction.text.decoding import decode

LARGEST_TABLE = 100_000_000


def load_gene_table(
    user: User, file: IO[bytes], organism: Organism = HUMAN, *, replace: bool = False
) -> GeneTable:
    with unpacked(file) as (_, content):
        data = content.read(LARGEST_TABLE + 1)
    if len(data) > LARGEST_TABLE:
        raise UserError(f"A table may have {LARGEST_TABLE // 10**6} MB.")
    if data.startswith(b"PK\3\4"):
        raise UserError("This is a workbook or a ZIP archive. Save the table as CSV or TSV.")
    genes = read_genes(decode(data), organism)
    with transaction.atomic():
        lock_corrections(to_change=True)
        before = current_lexicon()
        if GeneTable.objects.filter(taxon=organism.taxon).delete()[0] and not replace:
            raise UserError(
                f"There is a table for {organism.name} already, and nothing was changed. "
                "To replace it, choose the file again and tick “Replace”."
            )
        table = GeneTable.objects.create(
            user=user,
            organism=organism.name,
            taxon=organism.taxon,
            size=len(genes),
            genes=[[astuple(protein), *names] for protein, *names in genes],
        )
        _bring_up_to_date({gene.protein.key: gene.protein for gene in genes})
        identify_chosen_names(before, current_lexicon())
        choose_tiers(user, current_choice().tiers)
    return table


@transaction.atomic
def remove_gene_table(user: User, taxon: int) -> bool:
    """Returns whether there was one."""
    lock_corrections(to_change=True)
    if removed := GeneTable.objects.filter(taxon=taxon).delete()[0]:
        keys = Protein.objects.filter(taxon=taxon).values_list("key", flat=True)
        _bring_up_to_date({key: one for key in keys if (one := load_lexicon().protein(key))})
        choose_tiers(user, current_choice().tiers)
    return bool(removed)


def _bring_up_to_date(proteins: dict[str, identity.Protein]) -> None:
    """Relations keep their proteins, under their present symbols and identifiers."""
    stored = Protein.objects.values_list("key", flat=True)
    Protein.objects.bulk_create(
        [Protein(**asdict(proteins[key])) for key in sorted(proteins.keys() & set(stored))],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=[field.name for field in fields(identity.Protein)[1:]],
    )
