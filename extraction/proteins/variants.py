"""The keys under which a name, as an author wrote it, may stand in the lexicon."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from extraction.proteins.identity import name_key
from extraction.text.spelling import SUBSTITUTION, plain_spelling

_PREFIX = re.compile(r"^(hu|[hH]s|r?h|mu?|r|p)-?(?=[A-Z]\S)|^wt-?")
_DECORATION = re.compile(
    r"^((?i:human|mouse|murine|rat|recombinant|phospho|wild-type|mutant)[- ]|[cC]-|p(?:ro)?-)"
    r"|[ -](proteins?|genes?|mRNA|GTPases?|((receptor|protein) )?(tyrosine |MAP )?kinase|MAPK"
    r"|subunit|antigen|oncoprotein|transcription factor)$"
    rf"|(?<=\w{{3}})[ (-]{{0,2}}{SUBSTITUTION}\)?$"  # "BRAF(V600E)"
)
_OF_ORGANISM = re.compile(r"^(h|At|Os|Sc)(?=[A-Z][A-Za-z]{2})|(?<=[a-z]{2}\d)p$|(?<=[a-z]\d\d)p$")
# "p21(WAF1)", "p27Kip1" and "PKB/Akt" give one protein two names.
_TWO_NAMES = re.compile(r"[()/]|(?<=^p\d\d)[- ]?(?=[A-Za-z]{3})|(?<=^p\d{3})[- ]?(?=[A-Za-z]{3})")
_ASIDE = re.compile(r" \([^()]+\)(?=.)")  # "interferon (IFN)-gamma"
_NUMERALS = {n: i for i, n in enumerate("I II III IV V VI VII VIII IX X XI XII".split(), 1)}
_ROMAN = re.compile(rf"(?<=[ Ra-z-])(?:{'|'.join(_NUMERALS)})\b")
_ISOFORM = re.compile(r"(?<=\d)[ -]?(alpha|beta|gamma|[a-cA-CLS])$")
_SYMBOL = re.compile(r"(?=.*[A-Z].*[A-Z\d]|p\d\d)[A-Za-z][\w-]{2,}")
_PIECE = re.compile(r"[A-Za-z]+|\d+")
_FILLERS = frozenset("protein type of the for subunit member family isoform human and".split())


class Variant(StrEnum):
    AS_WRITTEN = "as written"
    BARE = "bare"
    REORDERED = "reordered"
    PART = "part"
    TAIL = "tail"
    ISOFORM = "isoform"


@lru_cache(maxsize=50_000)
def variants(name: str) -> tuple[tuple[Variant, str], ...]:
    """From the most faithful to the least. The first kind that the lexicon knows counts."""
    found: dict[str, Variant] = {}
    for variant, key in _variants(plain_spelling(name)):
        if len(key) > 1:
            found.setdefault(key, variant)
    return tuple((variant, key) for key, variant in found.items())


def without_organism(name: str) -> str:
    """ "hFoo1", "AtFOO1" and yeast's "Foo1p" group with "Foo1"."""
    return _OF_ORGANISM.sub("", name)


def unordered_key(name: str) -> str:
    """Equal for "α-synuclein" and "synuclein alpha". Empty unless there are words to reorder."""
    pieces = [p for p in _PIECE.findall(plain_spelling(name)) if p.lower() not in _FILLERS]
    if not any(len(piece) > 5 and piece[1:].islower() for piece in pieces):
        return ""
    return "~" + " ".join(sorted(name_key(piece.removesuffix("s")) for piece in pieces))


def _variants(name: str) -> Iterator[tuple[Variant, str]]:
    yield Variant.AS_WRITTEN, name_key(name)
    undecorated = without_organism(_DECORATION.sub("", name))
    bare = _PREFIX.sub("", undecorated)
    for spelling in (_PREFIX.sub("", name), undecorated, bare):
        yield Variant.BARE, name_key(spelling)
    yield Variant.BARE, name_key(_ASIDE.sub("", bare))
    yield Variant.BARE, name_key(_ROMAN.sub(lambda numeral: str(_NUMERALS[numeral[0]]), bare))
    yield Variant.REORDERED, unordered_key(name)
    yield Variant.REORDERED, unordered_key(bare)
    parts = [part.strip() for part in _TWO_NAMES.split(bare) if len(part.strip()) > 2]
    if len(parts) > 1 and not any(" " in part or "+" in part for part in parts):
        for part in parts:
            yield Variant.PART, name_key(part)
    yield Variant.ISOFORM, name_key(_ISOFORM.sub("", bare))
    if " of " not in bare and " and " not in bare:
        words = bare.split()
        for start in range(1, len(words)):  # "the phosphatase MEG1"
            if len(words) - start > 2 or _SYMBOL.fullmatch(" ".join(words[start:])):
                yield Variant.TAIL, name_key(" ".join(words[start:]))
