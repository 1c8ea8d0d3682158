"""The databases whose identifiers are proteins' keys."""

from typing import NamedTuple


class Database(NamedTuple):
    label: str
    mitab: str  # its name in PSI-MI's vocabulary, where that has one
    keeps_prefix: bool = False  # as in "HGNC:11998"


# By what stands before the colon of a key. Keys that start with "name:" or "gene:" are of none.
DATABASES = {
    "HGNC": Database("HGNC", "hgnc", keeps_prefix=True),
    "MGI": Database("MGI", "mgd/mgi", keeps_prefix=True),
    "RGD": Database("RGD", "rgd", keeps_prefix=True),
    "SGD": Database("SGD", "sgd"),
    "PomBase": Database("PomBase", "pombase"),
    "FlyBase": Database("FlyBase", "flybase"),
    "WormBase": Database("WormBase", "wormbase"),
    "TAIR": Database("TAIR", "tair"),
    "ZFIN": Database("ZFIN", "zfin"),
    "Xenbase": Database("Xenbase", "xenbase"),
    "EcoCyc": Database("EcoCyc", "ecocyc"),
    "UniProt": Database("UniProt", "uniprotkb"),
    "NCBIGene": Database("NCBI Gene", "entrez gene/locuslink"),
    "FPLX": Database("FamPlex", "famplex"),
    "GO": Database("Gene Ontology", "go", keeps_prefix=True),
}


def own_identifier(key: str) -> tuple[Database, str] | None:
    """The key's database, and the identifier as that database writes it."""
    prefix, _, identifier = key.partition(":")
    if database := DATABASES.get(prefix):
        return database, key if database.keeps_prefix else identifier
    return None
