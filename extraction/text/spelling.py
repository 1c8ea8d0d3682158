"""One spelling for characters that authors write in several ways."""

import re
import unicodedata
from bisect import bisect_left

from extraction.text.spans import Span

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

INVISIBLE = "\u00ad\u200c\u200d\u2060"  # the soft hyphen and the joiners

# Phonetic, mathematical, Cyrillic and Greek letters that are typed for the one they look like.
_LOOK_ALIKES = {
    "α": "ɑ⍺∝",
    "β": "ßꞵϐ",
    "γ": "ɣƔˠ",
    "δ": "∂ẟƍ",
    "Δ": "∆",
    "ε": "ɛƐєԑ",
    "ι": "ɩ",
    "κ": "ĸкᴋ",
    "θ": "ɵѳ",
    "φ": "ɸф",
    **dict(zip("ABCEHIKMOPTX", "АВСЕНІКМОРТХ", strict=True)),
    **dict(zip("aceiopxy", "асеіорху", strict=True)),
}
_GREEK_CAPITALS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX", strict=True))
_MEANT = str.maketrans(
    {
        **{typed: meant for meant, letters in _LOOK_ALIKES.items() for typed in letters},
        **_GREEK_CAPITALS,
        **dict.fromkeys(HYPHENS, "-"),
    }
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
    **dict.fromkeys(map(ord, INVISIBLE), ""),
}
_ODD_SPACES = re.compile(r"[^\S ]|[\u200b\ufeff]")
_NOT_ONE_LETTER = re.compile(f"[{INVISIBLE}\ufb00-\ufb06]")  # the latter are ligatures


def plain_separators(text: str) -> str:
    """Spaces, hyphens and letters in place of their look-alikes. Every offset stays as it was."""
    spaced = _ODD_SPACES.sub(" ", text)
    return spaced if spaced.isascii() else spaced.translate(_MEANT)


def plain_spelling(text: str) -> str:
    """Spell out Greek letters and unify dashes and quotes: "NF‐κB" gives "NF-kappaB"."""
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKC", text.translate(_MEANT)).translate(_PLAIN_CHARACTERS)
    return plain or "-"  # a word never vanishes


class Unligated:
    """A text without soft hyphens and ligatures, and the way between its offsets and the old."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._origins: list[int] | None = None  # of each character
        if not text.isascii() and _NOT_ONE_LETTER.search(text):
            pieces = [_NOT_ONE_LETTER.sub(_letters, character) for character in text]
            self.text = "".join(pieces)
            self._origins = [at for at, piece in enumerate(pieces) for _ in piece]

    def new_span(self, old: Span) -> Span:
        if self._origins is None:
            return old
        return Span(bisect_left(self._origins, old.start), bisect_left(self._origins, old.end))

    def old_span(self, new: Span) -> Span:
        """Of a span that is not empty."""
        if self._origins is None:
            return new
        return Span(self._origins[new.start], self._origins[new.end - 1] + 1)


def _letters(match: re.Match[str]) -> str:
    return "" if match[0] in INVISIBLE else unicodedata.normalize("NFKC", match[0])
