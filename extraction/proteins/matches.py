"""The entries of the lexicon that a name, as an author wrote it, could stand for."""

import re
from functools import lru_cache
from typing import NamedTuple

from extraction.proteins.lexicon import Lexicon, Sense
from extraction.proteins.organisms import HUMAN, ORGANISMS, Organism
from extraction.proteins.variants import Variant, variants

_PREFIXES = {prefix: organism for organism in ORGANISMS for prefix in organism.prefixes}
_PREFIX = re.compile(
    rf"({'|'.join(sorted(_PREFIXES, key=len, reverse=True))})-?(?<![DX])(?=[A-Z][\w-]{{2}})"
    r"|([DX])-?(?=[A-Z][a-z]{2})"  # "XWnt8", but not "XIAP"
)


class Match(NamedTuple):
    name: str
    variant: Variant
    key: str
    senses: tuple[Sense, ...]


def matches(name: str, organism: Organism, lexicon: Lexicon) -> tuple[Match, ...]:
    """The most faithful ones among its genes. Families go with the human genes."""
    owner, rest = split_prefix(name)
    found = all_matches(name, lexicon).get(organism.taxon, ())
    if owner != organism or not (bare := all_matches(rest, lexicon).get(organism.taxon)):
        return found
    if not found or found[0].variant is not Variant.AS_WRITTEN:
        return bare
    # "hMSH5" is listed, and is MSH5 all the more. But "hERG" is not ERG.
    agree = {sense.key for sense in found[0].senses} & {sense.key for sense in bare[0].senses}
    return (*found, *bare) if agree else found


@lru_cache(maxsize=6000)
def all_matches(name: str, lexicon: Lexicon) -> dict[int, tuple[Match, ...]]:
    """By taxon."""
    found: dict[int, tuple[Match, ...]] = {}
    for variant, key in variants(name):
        by_taxon: dict[int, list[Sense]] = {}
        for sense in lexicon.senses(key):
            if variant is not Variant.HEAD or _is_described(name, sense, lexicon):
                by_taxon.setdefault(sense.taxon or HUMAN.taxon, []).append(sense)
        for taxon, senses in by_taxon.items():
            earlier = found.get(taxon, ())
            if not earlier or variant is earlier[0].variant is Variant.PART:
                found[taxon] = (*earlier, Match(name, variant, key, tuple(senses)))
    return found


def _is_described(name: str, sense: Sense, lexicon: Lexicon) -> bool:
    """CB2 is a receptor, so "CB2 receptor" means it. "IL-2 receptor" does not mean IL-2."""
    protein, noun = lexicon.protein(sense.key), name.split()[-1].lower().removesuffix("s")
    if not protein or len(noun) < 5:
        return False
    return noun in protein.name.lower() or (noun.endswith("ase") and "inhibit" not in name)


@lru_cache(maxsize=5000)
def split_prefix(name: str) -> tuple[Organism | None, str]:
    """The "h" of "hMSH2", which may also be a letter of the name, and the rest."""
    if match := _PREFIX.match(name):
        return _PREFIXES[match[1] or match[2]], name[match.end() :]
    return None, name
