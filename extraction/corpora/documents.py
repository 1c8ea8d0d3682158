"""One shape for labelled text, however its corpus was marked."""

import re
from collections.abc import Collection
from typing import NamedTuple

from extraction.text.spans import Span
from extraction.tiers import Claim
from extraction.tiers.learned.classes import MODIFICATIONS


class Link(NamedTuple):
    """Of all pairs of a mention in `a` and one in `b`, `times` state this. `a` acts on `b`."""

    a: tuple[Span, ...]
    b: tuple[Span, ...]
    types: tuple[str, ...]  # one of them, at least
    claim: Claim = Claim.ASSERTED
    trigger: Span | None = None
    times: int | None = 1  # None if the corpus leaves it open whether any does


class Document(NamedTuple):
    pmid: str  # may be empty
    text: str
    names: list[Span]
    links: list[Link]
    complete: Collection[str]  # a pair without a link is of none of these classes
    title_length: int = 0


def occurrences(name: str, text: str) -> list[Span]:
    pattern = rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
    return [Span(*found.span()) for found in re.finditer(pattern, text)]


def modification_named(name: str) -> str:
    """Our type for a corpus's name of a reaction."""
    return name.lower() if name.lower() in MODIFICATIONS else "modification"
