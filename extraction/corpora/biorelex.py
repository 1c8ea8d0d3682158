"""BioRelEx (Khachatrian et al. 2019): sentences that assert, hedge or deny a binding."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extraction.corpora.documents import Document, Link
from extraction.text.spans import Span
from extraction.tiers import Claim
from extraction.tiers.learned.classes import UNASSERTED

_CLAIMS = {1: Claim.ASSERTED, 0: Claim.HEDGED, -1: Claim.NEGATED}
_MARKED = ("binding", *UNASSERTED)
_PROTEINS = ("protein", "protein-family", "protein-complex", "protein-isoform", "fusion-protein")
# Named as proteins are, and so the examples of a binding that is none of ours.
_NUCLEIC_ACIDS = ("gene", "DNA", "RNA")


def read_biorelex(path: Path) -> Iterator[Document]:
    with lzma.open(path) as file:
        yield from map(_document, json.load(file))


def _document(record: dict[str, Any]) -> Document:
    kinds = [entity["label"] for entity in record["entities"]]
    spans = [
        tuple(Span(*span) for name in entity["names"].values() for span in name["mentions"])
        for entity in record["entities"]
    ]
    links = [
        Link(spans[a], spans[b], ("binding",), _CLAIMS[one["label"]], None, 1 if is_plain else None)
        for one in record["interactions"]
        for a, b in [one["participants"]]
        for is_plain in [kinds[a] in _PROTEINS and kinds[b] in _PROTEINS and not one["implicit"]]
        if kinds[a] not in _NUCLEIC_ACIDS and kinds[b] not in _NUCLEIC_ACIDS
    ]
    names = {s for kind, own in zip(kinds, spans, strict=True) if kind in _PROTEINS for s in own}
    return Document(record["paperid"] or "", record["text"], sorted(names), links, _MARKED)
