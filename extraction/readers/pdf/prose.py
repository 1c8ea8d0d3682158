"""Tells running text from the labels in figures, from addresses and from references."""

import re

from extraction.readers.pdf.layout import Block

_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{2,}\b")
_INITIALS = re.compile(
    r"\b[A-Z][a-z]+,? (?:[A-Z]{1,3}\b[,.]|[A-Z]\.|[A-Z]{1,3} \(|[A-Z]{1,3} et al)"
)
_VOLUME_AND_PAGES = re.compile(
    r"\b[0-9]{1,4}(?: ?\([0-9]+\))?[:,] ?[A-Za-z]?[0-9]+ ?[–-] ?[A-Za-z]?[0-9]"
)
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_NUMBERED = re.compile(r"\[?[0-9]{1,3}[.\]]? ?[A-Z]")
_SMALL_PRINT = re.compile(
    r"(?i)©|copyright\b|doi:? ?\S+$|https?://\S+$|key ?words?\b|citation:|e-?mail\b"
    r"|(?:received|accepted|published)(?: online| for publication)?[:,]? (?:\w+ )?[0-9]"
    r"|\W*(?:to whom|for|address) correspond|\W*correspond(?:ence|ing author)"
    r"|(?:academic |reviewing )?editor:|funding:|competing interests:|abbreviations(?: used)?:"
)


def is_prose(block: Block) -> bool:
    words = len(block.text.split())
    is_worded = words > 2 and len(_LOWER_WORD.findall(block.text)) > 0.4 * words
    return is_worded and not is_aside(block)


def is_aside(block: Block) -> bool:
    """A reference, or the publisher's small print."""
    text = block.text
    if _SMALL_PRINT.match(text):
        return True
    names, years = len(_INITIALS.findall(text)), len(_YEAR.findall(text))
    if not names or not years:
        return False
    places = len(_VOLUME_AND_PAGES.findall(text))
    is_entry = _NUMBERED.match(text) and _INITIALS.search(text[:40])
    return bool(is_entry) or (min(names, years, places) > len(text) / 500)
