"""Loads the gene tables that have been uploaded. One that fails leaves the old one in place."""

from django.db import transaction

from curation.actions.gene_tables import bring_proteins_up_to_date
from curation.actions.tier_choice import choose_tiers
from curation.evidence.identifiers import identify_chosen_names
from curation.evidence.relations import lock_corrections
from curation.jobs.waiting_uploads import load_next
from curation.locks import Lock
from curation.models.gene_tables import GeneTable, GeneUpload
from curation.queries.gene_layers import forget_layers, layer_of, reader_of
from curation.queries.proteins import current_lexicon
from curation.queries.tier_choice import current_choice


def is_gene_table_waiting() -> bool:
    return GeneUpload.objects.filter(problem="").exists()


def load_next_gene_table() -> bool:
    """Returns whether there was anything to do."""
    return is_gene_table_waiting() and load_next(
        GeneUpload, Lock.GENE_TABLES, _load, _fail, "Try a smaller table."
    )


def _fail(upload: GeneUpload, problem: str) -> None:
    GeneUpload.objects.filter(id=upload.id).update(problem=problem, source=b"")


def _load(upload: GeneUpload) -> None:
    genes = list(reader := reader_of(upload))
    old = GeneTable.objects.filter(taxon=upload.taxon)
    table = GeneTable(
        user=upload.user,
        organism=upload.organism,
        taxon=upload.taxon,
        source=upload.source,
        encoding=upload.encoding,
        size=len({gene.protein.key for gene in genes}),
        skipped=dict(reader.skipped),
        kept_keys=old.values_list("kept_keys", flat=True).first() or {},
    )
    before = current_lexicon()
    layer_of(table, genes)  # the slow part, before anything is locked
    with transaction.atomic():
        lock_corrections(to_change=True)
        if GeneUpload.objects.filter(id=upload.id).only("id").delete()[0]:  # or it was withdrawn
            old.only("id").delete()
            table.save()
            bring_proteins_up_to_date()
            identify_chosen_names(before, current_lexicon())
            choose_tiers(upload.user, current_choice().tiers)
            forget_layers(table.taxon, but=table)
