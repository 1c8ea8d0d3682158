"""Queues and removes tables of genes. Either ends with every abstract being extracted again."""

import gzip
import io
from dataclasses import asdict, fields
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.tier_choice import choose_tiers
from curation.broker import wake_worker
from curation.evidence.relations import lock_corrections
from curation.models.gene_tables import GeneTable, GeneUpload
from curation.models.proteins import Protein
from curation.queries.gene_layers import forget_layers
from curation.queries.proteins import current_lexicon
from curation.queries.tier_choice import current_choice
from extraction.errors import UserError
from extraction.proteins import identity
from extraction.proteins.gene_tables import GeneReader
from extraction.proteins.organisms import Organism
from extraction.readers.unpacking import unpacked
from extraction.text.decoding import ENCODINGS, encoding_of

LARGEST_TABLE = 100_000_000


def load_gene_table(
    user: User, file: IO[bytes], organism: Organism | None = None, *, replace: bool = False
) -> GeneUpload:
    """Only its start is checked now. Without `organism`, the table has to say whose it is."""
    text, encoding = _text_of(file)
    known = current_lexicon().all_organisms.values()
    first = next(iter(GeneReader(io.StringIO(text, newline=""), organism, known))).protein
    source = gzip.compress(text.encode(), compresslevel=1, mtime=0)
    with transaction.atomic():
        lock_corrections(to_change=True)
        uploads = GeneUpload.objects.filter(taxon=first.taxon)
        is_taken = GeneTable.objects.filter(taxon=first.taxon).exists()
        if (is_taken or uploads.filter(problem="").exists()) and not replace:
            raise UserError(
                f"There is a table for {first.organism} already, and nothing was changed. "
                "To replace it, choose the file again and tick “Replace”."
            )
        uploads.only("id").delete()
        GeneUpload.objects.exclude(problem="").delete()
        transaction.on_commit(wake_worker)
        return GeneUpload.objects.create(
            user=user, organism=first.organism, taxon=first.taxon, source=source, encoding=encoding
        )


@transaction.atomic
def remove_gene_table(user: User, taxon: int) -> bool:
    """Returns whether there was one."""
    lock_corrections(to_change=True)
    GeneUpload.objects.filter(taxon=taxon).only("id").delete()
    if removed := GeneTable.objects.filter(taxon=taxon).only("id").delete()[0]:
        forget_layers(taxon)
        bring_proteins_up_to_date()
        choose_tiers(user, current_choice().tiers)
    return bool(removed)


def bring_proteins_up_to_date() -> None:
    """Relations keep their proteins, under their present symbols and identifiers."""
    lexicon, names = current_lexicon(), [field.name for field in fields(identity.Protein)]
    stored = Protein.objects.exclude(key__startswith="name:").order_by("key").values_list(*names)
    changed = [
        Protein(**asdict(new))
        for old in (identity.Protein(*row) for row in stored)
        if (new := lexicon.protein(old.key)) and new.key == old.key and new != old
    ]
    Protein.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["key"], update_fields=names[1:]
    )


def _text_of(file: IO[bytes]) -> tuple[str, str]:
    """With the name of the encoding that it was read in, unless it is Unicode."""
    with unpacked(file) as (_, content):
        data = content.read(LARGEST_TABLE + 1)
    if len(data) > LARGEST_TABLE:
        raise UserError(f"A table may have {LARGEST_TABLE // 10**6} MB.")
    if data.startswith(b"PK\3\4"):
        raise UserError("This is a workbook or a ZIP archive. Save the table as CSV or TSV.")
    encoding, is_unicode = encoding_of(io.BytesIO(data))
    return data.decode(encoding, "replace"), "" if is_unicode else ENCODINGS[encoding]
