"""What a name alone says of its organism: by its spelling, and by how the lexicon knows it."""

import re

from extraction.proteins.candidates import matches
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon, Sense, Source
from extraction.proteins.organisms import ORGANISMS, Group, Organism

_PREFIX = re.compile(r"(h|hs|Hs|hu|m|r|y|Sc|Sp|d|Dm|Ce|x|X|At|Os)(?=[A-Z][\w-]{2})")
_PREFIXED = {
    prefix: next(organism for organism in ORGANISMS if organism.name == name)
    for name, prefixes in {
        "human": "h hs Hs hu",
        "mouse": "m",
        "rat": "r",
        "S. cerevisiae": "y Sc",
        "S. pombe": "Sp",
        "Drosophila": "d Dm",
        "C. elegans": "Ce",
        "Xenopus": "x X",
        "Arabidopsis": "At",
        "rice": "Os",
    }.items()
    for prefix in prefixes.split()
}
YEAST_SPELLING = re.compile(r"[A-Z][a-z]{2}\d+p")
BACTERIAL_SPELLING = re.compile(r"[A-Z][a-z]{2}[A-Z]|GroE[LS]")
# Viral proteins whose names HGNC also lists for a human gene.
VIRAL = re.compile(
    r"tat|tax1?|rev|rex|nef|gag|env|vif|vp[rux\d]\d?|e1[ab]|e[67]|ns\d[ab]?|gp(41|1[26]0)|hbx|lmp1|ul\d+"
)
_OFFICIAL = int(Source.SYMBOL | Source.NAME | Source.FAMPLEX | Source.FAMILY_SYMBOL)
FAMOUS = 10  # abstracts that use a name beside another name of the same human gene
# The two-hybrid assay brings it into abstracts on every organism.
YEAST_TOOLS = ("gal4",)


def organism_of_prefix(name: str) -> Organism | None:
    """The "h" of "hMSH2", which may also be a letter of the name."""
    return _PREFIXED[match[1]] if (match := _PREFIX.match(name)) else None


def is_typical(name: str, organism: Organism, lexicon: Lexicon) -> bool:
    key = name_key(name)
    is_listed = organism.group is not Group.MAMMAL and lexicon.senses(key, organism.taxon)
    return bool(is_listed) or lexicon.is_symbol_in(organism.group, key)


def human_senses(name: str, lexicon: Lexicon) -> list[Sense]:
    return [sense for match in matches(name, lexicon) for sense in match.senses]


def human_fame(name: str, lexicon: Lexicon) -> int:
    return max((lexicon.fame(one.protein) for one in human_senses(name, lexicon)), default=0)


def is_official(key: str, lexicon: Lexicon) -> bool:
    return any(sense.sources & _OFFICIAL for sense in lexicon.senses(key))


def is_established(key: str, lexicon: Lexicon) -> bool:
    """As a human protein's name: official, or much used."""
    return is_official(key, lexicon) or any(one.usage >= FAMOUS for one in lexicon.senses(key))
