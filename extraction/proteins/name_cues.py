"""What a name alone says of its organism: by its spelling, and by how the lexicon knows it."""

import re
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from extraction.proteins.genes import Source
from extraction.proteins.lexicon import Lexicon, Sense
from extraction.proteins.matches import Match, matches
from extraction.proteins.organisms import HUMAN, Organism
from extraction.proteins.variants import WHOLE_NAME, Variant, without_organism
from extraction.text.spelling import plain_spelling

_STYLES = re.compile(
    r"(?P<yeast>[A-Z][a-z]{2}\d+p)|(?P<bacterial>[A-Z][a-z]{2}[A-Z]{1,2})|(?P<worm>[A-Za-z]{3,4}-\d+)"
    r"|(?P<numbered>[A-Z][a-z]{2}\d+)|(?P<capitals>[A-Z][A-Z\d]+)|(?P<titled>[A-Z][a-z\d]+)"
    r"|(?P<small>[a-z][a-z\d]+)|(?P<phrase>.* .*)|(?P<mixed>.*)",
    re.DOTALL,
)
_OFFICIAL = int(Source.SYMBOL | Source.NAME | Source.FAMPLEX | Source.FAMILY_SYMBOL)
_FAR = (Variant.ISOFORM, Variant.PLURAL)
_MESH = int(Source.MESH)
_MUCH_USED = 5


class Standing(NamedTuple):
    """Of a name among one organism's genes."""

    known: float = 0
    official: float = 0
    spelt: float = 0  # just so
    studied: float = 0  # MeSH has a heading for it
    usage: float = 0


_UNKNOWN = Standing()


@lru_cache(maxsize=25_000)
def standing(name: str, organism: Organism, lexicon: Lexicon) -> Standing:
    found = [one for one in matches(name, organism, lexicon) if one.variant not in _FAR]
    if not found:
        return _UNKNOWN
    senses = [(match, sense) for match in found for sense in match.senses]
    usage = max(sense.usage + sense.curated for _, sense in senses)
    if organism == HUMAN:
        usage = max(usage, *(_fame(sense, lexicon) for _, sense in senses))
    return Standing(
        known=1 if found[0].variant in WHOLE_NAME else 0.5,
        official=any(sense.sources & _OFFICIAL for _, sense in senses),
        spelt=any(is_spelt_so(*both, lexicon) for both in senses),
        studied=any(sense.sources & _MESH for _, sense in senses),
        usage=log1p(usage) / 3,
    )


def is_established(name: str, lexicon: Lexicon) -> bool:
    """As a human protein's name: official, or much used."""
    own = standing(name, HUMAN, lexicon)
    return bool(own.official) or own.usage > log1p(_MUCH_USED) / 3


def is_spelt_so(match: Match, sense: Sense, lexicon: Lexicon) -> bool:
    name = without_organism(plain_spelling(match.name))
    if name in sense.spellings or match.name in sense.spellings:
        return True
    protein = lexicon.protein(sense.key) if sense.sources & _OFFICIAL else None
    return protein is not None and protein.symbol == name


@lru_cache(maxsize=20_000)
def style(name: str) -> str:
    """Each community has its own: Ste20p, MinD, UNC-6, Rad51."""
    match = _STYLES.fullmatch(name)
    return f"style {match and match.lastgroup}"


def _fame(sense: Sense, lexicon: Lexicon) -> int:
    return lexicon.profile(sense.key).fame if sense.sources & _OFFICIAL else 0
