"""The protein names that a PubTator or BioC file marks, checked against its text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from extraction.readers.record import Annotation, BadRecord, Entry, Record, Remark

STRAY_ANNOTATIONS = "Annotations left out because they do not match the text"
_PROTEIN_KINDS = re.compile(
    r"(?i)gene(-[yn])?|protein|gene_?or_?gene_?product|family_?name|(protein_?)?complex"
)
_ONE_GENE = re.compile(r"(?i)(?:(?:ncbi ?)?gene:)?([1-9][0-9]{0,9})(?:\(tax:[0-9]+\))?")


class Mark(NamedTuple):
    """An annotation as the file gives it. `start` is meant to index `Record.text`."""

    start: int
    name: str
    kind: str
    identifier: str


def annotated(record: Record | BadRecord, marks: Iterable[Mark]) -> Iterator[Entry]:
    """Of names that overlap, the first and then the longest is kept."""
    if isinstance(record, BadRecord):
        yield record
        return
    text, kept = record.text, list[Annotation]()
    proteins = (mark for mark in marks if _PROTEIN_KINDS.fullmatch(mark.kind))
    for start, name, kind, identifier in sorted(proteins, key=lambda m: (m.start, -len(m.name))):
        if start < 0 or not name.strip() or not text.startswith(name, start):
            yield Remark(STRAY_ANNOTATIONS)
        elif not kept or kept[-1].end <= start:
            gene = None if "family" in kind.lower() else _ONE_GENE.fullmatch(identifier.strip())
            first, end = start + len(name) - len(name.lstrip()), start + len(name.rstrip())
            kept.append(Annotation(first, end, gene[1] if gene else ""))
    yield replace(record, annotations=tuple(kept))


def without_annotations(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Record) and entry.annotations:
            yield replace(entry, annotations=())
        elif not (isinstance(entry, Remark) and entry.subject == STRAY_ANNOTATIONS):
            yield entry
