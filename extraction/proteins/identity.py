"""What a mention can mean, and the key under which its spellings meet."""

import re
from dataclasses import dataclass
from functools import lru_cache

from extraction.proteins.organisms import HUMAN, Organism
from extraction.text.spelling import plain_spelling

_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|zeta|theta|kappa")
_ROMAN = re.compile(r"\bI{1,3}\b")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_SEPARATORS = re.compile(r"[^\w\0]|_")
_LONGEST_KEY = 200
NCBI_GENE = re.compile(r"[1-9][0-9]{0,9}")
UNIPROT = re.compile(r"[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9](?:[A-Z][A-Z0-9]{2}[0-9]){1,2}")


@dataclass(frozen=True, slots=True)
class Protein:
    """`key` is an identifier such as "HGNC:6018", "SGD:S000004219" or "FPLX:RAS", or "name:…"."""

    key: str
    symbol: str
    name: str = ""
    ncbi_gene: str = ""
    uniprot: str = ""
    organism: str = HUMAN.name  # empty for a family or a complex, which spans species
    taxon: int = HUMAN.taxon
    orthologue: str = ""  # the key of the human counterpart of another organism's protein

    @property
    def is_family(self) -> bool:
        return self.key.startswith(("FPLX:", "GO:"))

    @property
    def is_identified(self) -> bool:
        return not self.key.startswith("name:")


def unidentified(name: str, organism: Organism = HUMAN) -> Protein:
    """Grouped with the same spelling in the same organism."""
    key = f"name:{name_key(name)}" + ("" if organism == HUMAN else f"@{organism.taxon}")
    return Protein(key, " ".join(name.split()), organism=organism.name, taxon=organism.taxon)


@lru_cache(maxsize=40_000)
def name_key(name: str) -> str:
    """What is left of a name without its spelling: "IL-1β" and "IL1B" both give "il1b"."""
    key = _ROMAN.sub(lambda numeral: str(len(numeral[0])), plain_spelling(name)).lower()
    key = _GREEK.sub(lambda letter: letter[0][0], key)
    # "CDK1/2" is not CDK12.
    return _SEPARATORS.sub("", _BETWEEN_DIGITS.sub("\0", key)).replace("\0", ".")[:_LONGEST_KEY]
