"""The BioNLP Shared Tasks' events, and ComplexTome's relations, in brat's standoff format."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from extraction.corpora.documents import Document, Link, modification_named
from extraction.text.spans import Span
from extraction.tiers import Claim

_PROTEINS = ("Protein", "Gene_or_gene_product", "Complex")
_REACTION = re.compile(r"(?!DNA).*(ylation|ination)|Protein_(modification|processing)")
_EFFECTS = {
    **dict.fromkeys(("Positive_regulation", "Activation"), "activation"),
    **dict.fromkeys(("Negative_regulation", "Inactivation"), "inhibition"),
    "Regulation": "regulation",
}
_CLAIMS = {"Negation": Claim.NEGATED, "Speculation": Claim.HEDGED}


class _Event(NamedTuple):
    type: str
    trigger: str
    themes: list[str]
    causes: list[str]


def read_standoff(path: Path, folder: str, complete: Collection[str]) -> Iterator[Document]:
    """The documents under one folder of a tar archive."""
    files: dict[str, dict[str, str]] = defaultdict(dict)
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.startswith(folder) and (file := archive.extractfile(member)):
                stem, _, ending = member.name.rpartition(".")
                files[stem][ending] = file.read().decode(errors="replace")
    for stem, parts in sorted(files.items()):
        marks = "\n".join(parts.get(ending, "") for ending in ("a1", "a2", "ann"))
        if "txt" in parts:
            pmid = re.search(r"/(?:PMID-)?(\d+)(?:_\d+)?$", stem)
            own, text = _Marks(marks), parts["txt"]
            names, links = sorted(set(own.proteins.values())), list(own.links())
            title = max(text.find("\n"), 0)
            yield Document(pmid[1] if pmid else "", text, names, links, complete, title)


class _Marks:
    def __init__(self, lines: str) -> None:
        self.proteins: dict[str, Span] = {}
        self._spans: dict[str, Span] = {}
        self._events: dict[str, _Event] = {}
        self._claims: dict[str, Claim] = {}
        for key, type_, *rest in (line.split() for line in lines.splitlines() if line.strip()):
            if key[0] == "T":
                self._spans[key] = Span(int(rest[0]), int(rest[1]))
                if type_ in _PROTEINS:
                    self.proteins[key] = self._spans[key]
            elif key[0] == "E" or type_ == "Complex_formation":
                roles = [part.split(":") for part in rest]
                themes = [value for role, value in roles if role.startswith(("Theme", "Arg"))]
                causes = [value for role, value in roles if role == "Cause"]
                type_, _, trigger = type_.partition(":")
                self._events[key] = _Event(type_, trigger, themes, causes)
            elif type_ in _CLAIMS:
                self._claims[rest[0]] = _CLAIMS[type_]

    def links(self) -> Iterator[Link]:
        for key, (type_, trigger, themes, causes) in self._events.items():
            if type_ in ("Binding", "Complex_formation", "Dissociation"):
                for a, b in combinations(themes, 2):
                    yield from self._link(key, a, b, "binding", trigger, type_ != "Dissociation")
            for cause, theme in product(causes, themes):
                inner = self._events.get(theme)
                if _REACTION.fullmatch(type_):
                    yield from self._link(key, cause, theme, modification_named(type_), trigger)
                for target in inner.themes if inner else [theme]:
                    if type_ in _EFFECTS:
                        yield from self._link(key, cause, target, _EFFECTS[type_], trigger)
                    # Only one of the tasks tells an enzyme from what merely furthers a reaction.
                    if inner and _REACTION.fullmatch(inner.type):
                        reaction, is_sure = modification_named(inner.type), type_ == "Catalysis"
                        yield from self._link(key, cause, target, reaction, inner.trigger, is_sure)

    def _link(
        self, event: str, a: str, b: str, type_: str, trigger: str, is_sure: bool = True
    ) -> Iterator[Link]:
        if a in self.proteins and b in self.proteins:
            claim, times = self._claims.get(event, Claim.ASSERTED), 1 if is_sure else None
            ends = (self.proteins[a],), (self.proteins[b],)
            yield Link(*ends, (type_,), claim, self._spans.get(trigger), times)
