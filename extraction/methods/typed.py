"""Matches what a curator types against the names of things."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

Thing = TypeVar("Thing")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def is_named(text: str, names: Iterable[str]) -> bool:
    """Case, spaces and punctuation do not count."""
    return "".join(words_of(text)) in {"".join(words_of(name)) for name in names}


def matching(text: str, names: Mapping[Thing, Iterable[list[str]]]) -> list[Thing]:
    """Things with just that name come first. Otherwise they keep their order."""
    typed = words_of(text)
    joined = "".join(typed)

    def fits(name: list[str]) -> bool:
        return any("".join(name[n:]).startswith(joined) for n in range(len(name))) or all(
            any(word.startswith(part) for word in name) for part in typed
        )

    found = [thing for thing, own in names.items() if any(map(fits, own))]
    return sorted(found, key=lambda thing: joined not in map("".join, names[thing]))
