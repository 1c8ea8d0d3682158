"""The keys under which a name, as an author wrote it, may stand in the lexicon."""

import re
from collections.abc import Iterator
from enum import StrEnum

from extraction.proteins.constructs import unchanged
from extraction.proteins.identity import name_key
from extraction.text.spelling import SUBSTITUTION, plain_spelling

_PREFIX = re.compile(r"^(hu|[hH]s|r?h|mu?|r|p)-?(?=[A-Z]\S)|^wt-?|^[tsc](?=[A-Z][a-z]{2})")
_DECORATION = re.compile(
    r"^((?i:human|mouse|murine|rat|recombinant|phospho|wild-type|mutant)[- ]|[cC]-|(pre)?pro-|p-)"
    r"|[ -](proteins?|genes?|mRNA|GTPases?|(protein )?(tyrosine |MAP )?kinase|MAPK"
    r"|subunit|chain|antigen|oncoprotein|transcription factor)$"
    rf"|(?<=\w{{3}})[ (-]{{0,2}}({SUBSTITUTION}|[STY]\d{{3,4}})\)?$"  # "BRAF(V600E)", "AktS473"
    r"|(?<=[a-z]{2}\d)Delta$"  # yeast's deletions
)
_OF_ORGANISM = re.compile(r"^(h|At|Os|Sc)(?=[A-Z][A-Za-z]{2})|(?<=[a-z]{2})(\d{1,3})p$")
# "p21(WAF1)", "p27Kip1" and "PKB/Akt" give one protein two names.
_TWO_NAMES = re.compile(r"[()/]|(?<=^p\d\d)[- ]?(?=[A-Za-z]{3})|(?<=^p\d{3})[- ]?(?=[A-Za-z]{3})")
_ASIDE = re.compile(r" \([^()]+\)(?=.)")  # "interferon (IFN)-gamma"
_FROM_ASIDE = re.compile(r".+ \((\w{2,})\)([ -]?\w{1,7})")  # which is also "IFN-gamma"
_LETTER_FIRST = re.compile(r"((?:alpha|beta|gamma|delta)[ (]?\d?\)?)[ -](\w{3,})")  # "alpha1 AMPK"
_PLURAL = re.compile(r"(?<=[A-Z]{3})s$|(?<=[a-z]{3}[enr])s$")
_NUMERALS = {n: i for i, n in enumerate("I II III IV V VI VII VIII IX X XI XII".split(), 1)}
_ROMAN = re.compile(rf"(?<=[ Ra-z-])(?:{'|'.join(_NUMERALS)})\b")
_ISOFORM = re.compile(r"(?<=\d)[ -]?(alpha|beta|gamma|[a-cA-CLS])$|(?<=[A-Z]{3})-[LS]$")
_SYMBOL = re.compile(r"(?=.*[A-Z].*[A-Z\d]|p\d\d)[A-Za-z][\w-]{2,}")
# "H3K4me3", "histone H2B K120ub": a histone with its marks is still that histone.
_MARKED_HISTONE = re.compile(
    r"(?:[Hh]istone )?(H(?:[134]|2[AB])(?:\.?[XZ]|\.\d)?)"
    r"(?:[ -]?[KRST]\d{1,3}(?:me\d?[as]?|ac|ub\d?|ph|cr)?)+"
)
_NUMBERED = re.compile(r"[a-z]{4,}in[ -]\d{1,2}")  # "calpain 7"
_PIECE = re.compile(r"[A-Za-z]+|\d+")
_FILLERS = frozenset("protein type of the for subunit member family isoform human and".split())


class Variant(StrEnum):
    AS_WRITTEN = "as written"
    BARE = "bare"
    REORDERED = "reordered"
    PART = "part"
    ISOFORM = "isoform"
    PLURAL = "singular"
    TAIL = "tail"
    HEAD = "head"


WHOLE_NAME = (Variant.AS_WRITTEN, Variant.BARE, Variant.REORDERED)


def variants(name: str) -> tuple[tuple[Variant, str], ...]:
    """From the most faithful to the least. The first kind that the lexicon knows counts."""
    found: dict[str, Variant] = {}
    for variant, key in _variants(plain_spelling(name)):
        if len(key) > 1:
            found.setdefault(key, variant)
    return tuple((variant, key) for key, variant in found.items())


def without_organism(name: str) -> str:
    """ "hFoo1", "AtFOO1" and yeast's "Foo1p" group with "Foo1"."""
    return _OF_ORGANISM.sub(r"\2", name)


def unordered_key(name: str) -> str:
    """Equal for "α-synuclein" and "synuclein alpha". Empty unless there are words to reorder."""
    pieces = [p for p in _PIECE.findall(plain_spelling(name)) if p.lower() not in _FILLERS]
    if not any(len(piece) > 5 and piece[1:].islower() for piece in pieces):
        return ""
    return "~" + " ".join(sorted(name_key(piece.removesuffix("s")) for piece in pieces))


def _variants(name: str) -> Iterator[tuple[Variant, str]]:
    yield Variant.AS_WRITTEN, name_key(name)
    if marked := _MARKED_HISTONE.fullmatch(name):
        yield Variant.BARE, name_key(f"histone {marked[1]}")
    undecorated = without_organism(_DECORATION.sub("", name))
    bare = _PREFIX.sub("", undecorated)
    for spelling in (_PREFIX.sub("", name), undecorated, bare):
        yield Variant.BARE, name_key(spelling)
    yield Variant.BARE, name_key(unchanged(bare))
    yield Variant.BARE, name_key(_ASIDE.sub("", bare))
    yield Variant.BARE, name_key(_ROMAN.sub(lambda numeral: str(_NUMERALS[numeral[0]]), bare))
    if aside := _FROM_ASIDE.fullmatch(bare):
        yield Variant.BARE, name_key(aside[1] + aside[2])
    yield Variant.REORDERED, name_key(_LETTER_FIRST.sub(r"\2 \1", bare))
    yield Variant.REORDERED, unordered_key(name)
    yield Variant.REORDERED, unordered_key(bare)
    parts = [part.strip() for part in _TWO_NAMES.split(bare) if len(part.strip()) > 2]
    if len(parts) > 1 and not any(" " in part or "+" in part for part in parts):
        for part in parts:
            yield Variant.PART, name_key(part)
    yield Variant.ISOFORM, name_key(_ISOFORM.sub("", bare))
    yield Variant.PLURAL, name_key(_PLURAL.sub("", bare))
    if " of " not in bare and " and " not in bare:
        words = bare.split()
        for start in range(1, len(words)):  # "the phosphatase MEG1"
            tail = " ".join(words[start:])
            if len(words) - start > 2 or _SYMBOL.fullmatch(tail) or _NUMBERED.fullmatch(tail):
                yield Variant.TAIL, name_key(tail)
        if 1 < len(words) < 4 and _SYMBOL.fullmatch(words[0]) and words[-1].isalpha():
            yield Variant.HEAD, name_key(words[0])  # "CB2 receptor"
