"""Accepted interactions as CSV: one row for each relation. docs/files.md lists the columns."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.db.models import F, TextField, Value
from django.db.models.functions import Concat, Substr

from curation.models.proteins import Protein
from curation.models.relations import Evidence, Status, Verdict

_PROTEIN_COLUMNS = ("protein", "name", "hgnc", "ncbi_gene", "uniprot", "famplex")
COLUMNS = (
    *(f"{column}_{side}" for side in "ab" for column in _PROTEIN_COLUMNS),
    "types",
    "pmids",
    "sentences",
    "found_by",
    "source",
    *(f"{column}_{side}" for side in "ab" for column in ("species", "taxon", "key")),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def accepted_as_csv(*, samples: bool = False) -> Iterator[str]:
    """Pieces of the file. Real work and samples never share one."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(COLUMNS)
    for row in _rows(samples):
        writer.writerow(map(_as_text, row))
        if buffer.tell() > 2**16:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _rows(samples: bool) -> Iterator[list[str]]:
    """Only the sentences that a curator accepted are given as evidence."""
    accepted = (
        Evidence.objects.filter(
            verdict=Verdict.ACCEPTED,
            is_active=True,
            paper__is_retracted=False,
            relation__status=Status.ACCEPTED,
            relation__is_sample=samples,
        )
        .annotate(
            text=Substr(
                Concat("abstract__title", Value(" "), "abstract__body", output_field=TextField()),
                F("sentence_start") + 1,
                F("sentence_end") - F("sentence_start"),
            )
        )
        .order_by("-relation__rank", "relation_id", "id")
        .values_list("relation__a", "relation__b", "type", "paper__pmid", "text", "finder")
    )
    proteins = {protein.id: _protein_cells(protein) for protein in Protein.objects.iterator()}
    for (a, b), rows in groupby(accepted.iterator(2000), key=lambda row: row[:2]):
        *_, types, pmids, sentences, finders = zip(*rows, strict=True)
        cited = (f"{s} [PMID {p}]" if p else s for s, p in zip(sentences, pmids, strict=True))
        yield [
            *proteins[a][:6],
            *proteins[b][:6],
            _listed(types),
            _listed(pmids),
            " | ".join(cited),
            _listed(finders),
            "sample" if samples else "literature",
            *proteins[a][6:],
            *proteins[b][6:],
        ]


def _protein_cells(protein: Protein) -> tuple[str, ...]:
    return (
        protein.symbol,
        protein.name,
        protein.hgnc,
        protein.ncbi_gene,
        protein.uniprot,
        protein.famplex,
        protein.organism,
        str(protein.taxon or ""),
        protein.key,
    )


def _listed(values: Iterable[object]) -> str:
    return "; ".join(str(value) for value in dict.fromkeys(values) if value)


def _as_text(cell: str) -> str:
    """One line, which no spreadsheet will run as a formula."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
