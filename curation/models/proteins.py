"""The proteins that evidence names."""

from django.db import models


class Protein(models.Model):
    """The fields of `extraction.proteins.lexicon.Protein`."""

    key = models.TextField(unique=True)
    symbol = models.TextField()
    name = models.TextField(default="")
    ncbi_gene = models.TextField(default="")
    uniprot = models.TextField(default="")

    @property
    def hgnc(self) -> str:
        return self.key if self.key.startswith("HGNC:") else ""

    @property
    def famplex(self) -> str:
        return self.key.removeprefix("FPLX:") if self.key.startswith("FPLX:") else ""
