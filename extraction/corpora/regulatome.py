"""RegulaTome (Nastou et al. 2024), in a copy that gives the names of each pair but no offsets."""

import json
import lzma
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from extraction.corpora.documents import Document, Link, modification_named, occurrences
from extraction.text.spans import Span
from extraction.tiers.learned.classes import PHYSICAL


class NamedPairs(NamedTuple):
    """A document as it is listed."""

    pmid: str
    text: str
    names: list[str]
    pairs: list[tuple[str, str]]


def read_named_pairs(path: Path) -> Iterator[NamedPairs]:
    with lzma.open(path) as lines:
        for one in map(json.loads, lines):
            pairs = [(relation["a"], relation["b"]) for relation in one["relations"]]
            yield NamedPairs(one["pmid"], one["text"], one["entities"], pairs)


def read_regulatome(path: Path) -> Iterator[Document]:
    with lzma.open(path) as lines:
        yield from map(_document, map(json.loads, lines))


def _document(record: dict[str, Any]) -> Document:
    text = record["text"]
    found = {name: occurrences(name, text) for name in record["entities"] if len(name) > 1}
    spans = {span for own in found.values() for span in own}
    # "Fas" is found in "Fas ligand" too.
    whole = {one for one in spans if not any(other.contains(one) for other in spans - {one})}

    def places(name: str) -> tuple[Span, ...]:
        own = found.get(name, [])
        return tuple([span for span in own if span in whole] or own)

    # A pair is listed once for each time that the text states it.
    listed = Counter((one["a"], one["b"], tuple(one["types"])) for one in record["relations"])
    links = [
        Link(places(a), places(b), tuple(map(_type, types)), times=times)
        for (a, b, types), times in listed.items()
    ]
    return Document(record["pmid"], text, sorted(whole), links, PHYSICAL, max(text.find("\n"), 0))


def _type(name: str) -> str:
    is_binding = name == "Complex_formation"
    return "binding" if is_binding else modification_named(name.removeprefix("Catalysis_of_"))
