"""The proteins that evidence names, and what curators say of names."""

from django.conf import settings
from django.db import models
from django.db.models.functions import Collate, Upper

from curation.models.papers import Paper
from extraction.proteins.databases import Database, own_identifier
from extraction.proteins.organisms import HUMAN


class Protein(models.Model):
    """The fields of `extraction.proteins.identity.Protein`."""

    key = models.TextField(unique=True)
    symbol = models.TextField()
    name = models.TextField(default="")
    ncbi_gene = models.TextField(default="")
    uniprot = models.TextField(default="")
    organism = models.TextField(db_default=HUMAN.name)
    taxon = models.PositiveIntegerField(db_default=HUMAN.taxon)
    orthologue = models.TextField(db_default="", db_index=True)

    class Meta:
        indexes = [
            models.Index(Collate(Upper("symbol"), "C"), name="search_by_symbol"),
            models.Index(name="filter_by_organism", fields=["taxon"], include=["id"]),
        ]

    @property
    def is_identified(self) -> bool:
        return not self.key.startswith("name:")

    @property
    def is_family(self) -> bool:
        return self.key.startswith(("FPLX:", "GO:"))

    @property
    def identifier(self) -> tuple[Database, str] | None:
        """In the database that its key is from."""
        return own_identifier(self.key)

    @property
    def is_of_other_organism(self) -> bool:
        return self.taxon not in (0, HUMAN.taxon)

    @property
    def hgnc(self) -> str:
        return self._key_from("HGNC")

    @property
    def mgi(self) -> str:
        return self._key_from("MGI")

    @property
    def rgd(self) -> str:
        return self._key_from("RGD")

    @property
    def famplex(self) -> str:
        return self._key_from("FPLX").removeprefix("FPLX:")

    def _key_from(self, source: str) -> str:
        return self.key if self.key.startswith(f"{source}:") else ""


class OrganismChoice(models.Model):
    """A curator's word on a whole paper. It is carried out by one correction for each name."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="organism_choices")
    organism = models.TextField()
    taxon = models.PositiveIntegerField()
    undone = models.DateTimeField(null=True)


class Correction(models.Model):
    """What a spelling means in one paper and, if `is_everywhere`, in all others too."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    # What was on screen when it was made.
    evidence = models.ForeignKey("Evidence", models.SET_NULL, null=True, related_name="+")
    relation = models.ForeignKey("Relation", models.SET_NULL, null=True, related_name="+")
    organism_choice = models.ForeignKey(OrganismChoice, models.CASCADE, "corrections", null=True)
    name = models.TextField()
    spelling = models.TextField(db_index=True)  # the `name_key` of `name`
    is_everywhere = models.BooleanField()
    is_marking = models.BooleanField(default=False, db_default=False)  # the tagger missed the name
    found = models.ForeignKey(Protein, models.PROTECT, related_name="+")  # by the pipeline
    protein = models.ForeignKey(Protein, models.PROTECT, null=True, related_name="+")  # or none
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    undone = models.DateTimeField(null=True)


class Regrouping(models.Model):
    """A spelling with more sentences than a request can move, after its meaning has changed."""

    spelling = models.TextField(primary_key=True)
    name = models.TextField()
    sentences = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    reached = models.BigIntegerField(default=0)  # the id of the last sentence that is done
