"""Citation marks in running text."""

import re

_YEAR = r"(?:19|20)\d\d[a-z]?\b"
_NO_AUTHOR = r"(?!(?:Ser|Thr|Tyr|Lys|Lipofectamine|Biacore) )"  # though a year seems to follow
_SURNAME = rf"{_NO_AUTHOR}[A-ZÀ-ÞČŠŽ][^\W\d_A-Z][\w'’-]{{0,30}}"
_AUTHORS = (
    rf"(?:(?:[dD][aei]l?|[vV][ao]n|der|den|[lL][ae]) ){{0,2}}{_SURNAME}"
    rf"(?: et al\.?| (?:and|&) {_SURNAME}|(?=,))?,? {_YEAR}"
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NUMBERS = r"\d{1,3}(?:[,;–-] ?\d{1,3}){0,20}"

NUMBERED = rf"\[(?:[Rr]efs?\.? ?)?{_NUMBERS}\]|\([Rr]efs?\.? ?{_NUMBERS}\)"
# These may as well number residues or lanes.
IN_ROUND_BRACKETS = rf"\({_NUMBERS}\)"
# Not "Ca²⁺", "³²P" or "Ser¹²⁷".
RAISED = rf"[{_RAISED}]{{1,3}}+(?:[,˒⁻–-][{_RAISED}]{{1,3}}+){{0,20}}+(?![\w⁺⁻])"
_RAISED_MARK = rf"(?=[{_RAISED}])(?<=[^\s{_RAISED}(\[])(?<!Ser|Thr|Tyr|Lys|Arg|His|Cys){RAISED}"
# From the first author to the closing bracket, with any journal, volume and pages.
_BY_AUTHOR = rf"{_AUTHORS}[^()\[\]]{{0,400}}+(?=[)\]])"
_LEAD = r"[(\[](?:[^()\[\]]{0,60}?[ ])??"
MARK = re.compile(rf"{NUMBERED}|{_RAISED_MARK}|{_LEAD}{_BY_AUTHOR}|et al\.?,? \(?{_YEAR}")

_BRACKET_WITH_YEAR = re.compile(rf"[(\[][^()\[\]]{{3,400}}? {_YEAR}[^()\[\]]{{0,400}}[)\]]")
_ONE_WORK = re.compile(rf"{_AUTHORS}(?:[,;]? ?[\d:–-]+[a-z]?\b)*")
_ONLY_RAISED = re.compile(_RAISED_MARK)


def is_within_citation(text: str, position: int) -> bool:
    """As the full stops of "(Smith et al., 2001, J. Biol. Chem. 15, 164)" are."""
    start = max(text.rfind(bracket, max(0, position - 400), position) for bracket in "([")
    found = _BRACKET_WITH_YEAR.match(text, start) if start >= 0 else None
    return bool(found and found.end() > position + 1)


def without_citations(text: str) -> str:
    """Spaces stand for authors and raised numbers, so that every offset stays as it was."""
    text = _BRACKET_WITH_YEAR.sub(lambda found: _ONE_WORK.sub(_blank, found[0]), text)
    return text if text.isascii() else _ONLY_RAISED.sub(_blank, text)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
