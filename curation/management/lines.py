"""Turns records into the lines of `extract`. It runs in processes that never set Django up."""

import json
from typing import NamedTuple

from curation.failures import failure_note
from curation.isolation import isolated, time_limit
from extraction.readers.record import BadRecord, Record


class Given(NamedTuple):
    file: str
    record: Record | BadRecord


class Line(NamedTuple):
    text: str
    problem: str  # or empty


def lines_for(parser: str, tiers: list[str], batch: list[Given]) -> list[Line]:
    """A bad record gets its line too, with `error` in it."""
    from extraction.pipeline import load_pipeline  # imports torch, which --help does without
    from extraction.results import Extraction

    pipeline = load_pipeline(parser)

    def extract(records: list[Record]) -> list[Extraction]:
        with time_limit(records):
            return pipeline.extract(records, tiers)

    records = [one if isinstance(one, Record) else Record(pmid=one.pmid) for _, one in batch]
    lines = []
    for (file, one), record, result in zip(batch, records, isolated(extract, records), strict=True):
        error = one.reason if isinstance(one, BadRecord) else ""
        if isinstance(result, Exception):
            error, result = failure_note(result), Extraction(record, [], [], [])
        fields = result.as_json() | ({"retracted": True} if record.is_retracted else {})
        fields |= {"notice": True} if record.is_notice else {}
        fields |= {"error": error} if error else {}
        lines.append(Line(json.dumps(fields), error and f"{file}: {error}"))
    return lines
