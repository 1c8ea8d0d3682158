"""The formats on offer, and what each leaves out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from curation.exports import csv, mitab, networks, xlsx
from curation.exports.selection import Selection
from curation.models.relations import Evidence


class Format(NamedTuple):
    label: str
    description: str
    file_name: str
    content_type: str
    write: Callable[[QuerySet[Evidence]], Iterator[str] | Iterator[bytes]]
    cannot_hold: Mapping[str, Q] = {}  # sentences, by reason

    def pieces(self, selection: Selection) -> Iterator[bytes]:
        held = selection.sentences().filter(*(~unfit for unfit in self.cannot_hold.values()))
        return (piece.encode() if isinstance(piece, str) else piece for piece in self.write(held))


FORMATS = {
    "csv": Format(
        "CSV",
        "One row for each pair of proteins, with identifiers, PMIDs and sentences.",
        "interactions.csv",
        "text/csv; charset=utf-8",
        csv.relations_as_csv,
    ),
    "sentences": Format(
        "sentence CSV",
        "One row for each sentence, with its type, direction and rule.",
        "sentences.csv",
        "text/csv; charset=utf-8",
        csv.sentences_as_csv,
    ),
    "experiments": Format(
        "experiment CSV",
        "One row for each confirmed experiment, with its method, BioGRID code, bait and figure.",
        "experiments.csv",
        "text/csv; charset=utf-8",
        csv.experiments_as_csv,
        {"without a confirmed experiment": Q(experiments__isnull=True) | Q(experiments=[])},
    ),
    "xlsx": Format(
        "Excel workbook",
        "All three tables. Symbols such as SEPT2 stay text; in a CSV, Excel makes dates of them.",
        "interactions.xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        xlsx.as_workbook,
    ),
    "mitab": Format(
        "MITAB 2.7",
        "The exchange format of interaction databases, with PSI-MI terms.",
        "interactions.mitab",
        "text/tab-separated-values; charset=utf-8",
        mitab.as_mitab,
        mitab.CANNOT_HOLD,
    ),
    "graphml": Format(
        "GraphML",
        "A network for Cytoscape or Gephi, with identifiers, types and PMIDs.",
        "interactions.graphml",
        "application/graphml+xml",
        networks.as_graphml,
        networks.CANNOT_HOLD,
    ),
    "sif": Format(
        "SIF",
        "A network for Cytoscape, with names and types only.",
        "interactions.sif",
        "text/plain; charset=utf-8",
        networks.as_sif,
        networks.CANNOT_HOLD,
    ),
}


@dataclass(frozen=True)
class Contents:
    relations: int
    sentences: int
    retracted: int  # sentences that every format leaves out
    unfit: dict[str, list[str]]  # by format, as in "2 sentences that are …"

    @classmethod
    def of(cls, selection: Selection) -> "Contents":
        """A sentence is counted under the first reason that applies."""
        counts = {}
        for name, format_ in FORMATS.items():
            rest = Q()
            for number, unfit in enumerate(format_.cannot_hold.values()):
                counts[f"{name}{number}"] = Count("id", filter=rest & unfit)
                rest &= ~unfit
        found = selection.sentences().aggregate(
            relations=Count("relation", distinct=True), sentences=Count("id"), **counts
        )
        by_format = {
            name: _phrases({why: found[f"{name}{n}"] for n, why in enumerate(format_.cannot_hold)})
            for name, format_ in FORMATS.items()
        }
        retracted = selection.retracted_sentences().count()
        return cls(found["relations"], found["sentences"], retracted, by_format)

    def left_out(self, format_name: str) -> list[str]:
        return _phrases({"from a retracted paper": self.retracted}) + self.unfit[format_name]


def _phrases(counts: Mapping[str, int]) -> list[str]:
    return [
        f"{count:,} {'sentences that are' if count > 1 else 'sentence that is'} {reason}"
        for reason, count in counts.items()
        if count
    ]
