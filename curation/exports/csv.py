"""The tables as CSV."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet

from curation.exports import tables
from curation.exports.cells import inert
from curation.exports.sentences import read_sentences
from curation.models.relations import Evidence
from extraction.batching import in_batches


def relations_as_csv(evidence: QuerySet[Evidence]) -> Iterator[str]:
    return _written(tables.RELATION_COLUMNS, tables.relation_rows(read_sentences(evidence)))


def sentences_as_csv(evidence: QuerySet[Evidence]) -> Iterator[str]:
    return _written(tables.SENTENCE_COLUMNS, tables.sentence_rows(read_sentences(evidence)))


def _written(columns: Sequence[str], rows: Iterable[tables.Row]) -> Iterator[str]:
    yield ",".join(columns) + "\r\n"
    for batch in in_batches(tables.written(rows, columns, _field), 100):
        yield "".join(f"{','.join(cells)}\r\n" for cells in batch)


def _field(value: str | float) -> str:
    text = inert(str(value))
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text
