"""The tables as CSV."""

import csv
import io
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


def experiments_as_csv(evidence: QuerySet[Evidence]) -> Iterator[str]:
    return _written(tables.EXPERIMENT_COLUMNS, tables.experiment_rows(read_sentences(evidence)))


def _written(columns: Sequence[str], rows: Iterable[tables.Row]) -> Iterator[str]:
    yield ",".join(columns) + "\r\n"
    for batch in in_batches(tables.written(rows, columns, lambda cell: inert(str(cell))), 100):
        csv.writer(buffer := io.StringIO()).writerows(batch)
        yield buffer.getvalue()
