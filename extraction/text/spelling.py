"""One spelling for characters that authors write in several ways."""

import re
import unicodedata

HYPHENS = "-\u2010\u2011\u2012\u2013\u2212"
GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
).split()

SUBSTITUTION = r"[ACDEFGHIKLMNPQRSTVWY]\d{2,4}[ACDEFGHIKLMNPQRSTVWY]"  # "V600E"
# What a list may vary of a name: "Smad2/3", "IL-1α and -β", "IGF-I/II", "cyclin A/B".
LIST_JOINT = "/|,? (?:and|or|and/or) |, ?"
NAME_ENDINGS = (
    r"(?<!\d)\d{1,2}[a-zA-C]?",
    "alpha|beta|gamma|delta|epsilon|zeta|theta|[α-θ]",
    "I{1,3}|I?V|[A-H]",
)

_PLAIN_CHARACTERS = {
    **{
        ord(unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")): name
        for name in GREEK_NAMES
        for case in ("SMALL", "CAPITAL")
    },
    **dict.fromkeys(map(ord, HYPHENS), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u2032"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    ord("ß"): "beta",  # a common stand-in for β
}


_ODD_SPACES = re.compile(r"[^\S ]|[\u200b\ufeff]")
_ODD_HYPHENS = re.compile(f"[{HYPHENS[1:]}]")


def plain_separators(text: str) -> str:
    """Ordinary spaces and hyphens in place of their look-alikes. Every offset stays as it was."""
    return _ODD_HYPHENS.sub("-", _ODD_SPACES.sub(" ", text))


def plain_spelling(text: str) -> str:
    """Spell out Greek letters and unify dashes and quotes: "NF‐κB" gives "NF-kappaB"."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_CHARACTERS)
