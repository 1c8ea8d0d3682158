"""An article's licence, by its short name where it has one."""

import re

from extraction.readers.record import storable

_ADDRESS = re.compile(
    r"(?i)creativecommons\.org/(?:licenses/(by[a-z-]*)|publicdomain/zero)/([0-9]\.[0-9])"
)
_NAME = re.compile(
    r"(?i)creative commons attribution((?:[\s–-]+(?:non?|comm|deriv|share|alike)\w*)*)"
)
_TERMS = (("comm", "-NC"), ("deriv", "-ND"), ("share", "-SA"))


def creative_commons(text: str) -> str:
    if match := _ADDRESS.search(text):
        return f"CC {match[1].upper()} {match[2]}" if match[1] else f"CC0 {match[2]}"
    if match := _NAME.search(text):
        return "CC BY" + "".join(term for word, term in _TERMS if word in match[1].lower())
    return ""


def licence_of(statement: str, addresses: str = "") -> str:
    """Any other licence is given in its own words."""
    words = " ".join(storable(statement).split())
    short = creative_commons(f"{addresses} {words}")
    return short or (words if len(words) <= 200 else words[:199] + "…")
