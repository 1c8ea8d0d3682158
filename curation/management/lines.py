"""Turns records into the lines of `extract`. It runs in processes that never set Django up."""

import json
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from curation.failures import failure_note
from curation.isolation import isolated, time_limit
from extraction.collector import loading_for_good
from extraction.readers.record import BadRecord, Record

if TYPE_CHECKING:
    from extraction.pipeline import Pipeline
    from extraction.results import Extraction


class Given(NamedTuple):
    file: str
    record: Record | BadRecord


class Line(NamedTuple):
    text: str
    problem: str  # or empty


def lines_for(parser: str, tiers: list[str], batch: list[Given]) -> list[Line]:
    """A bad record gets its line too, with `error` in it."""
    from extraction.results import Extraction

    records = [one for _, one in batch if isinstance(one, Record)]
    results = iter(_extracted(parser, tiers, records) if records else ())
    lines = []
    for file, one in batch:
        record = one if isinstance(one, Record) else Record(pmid=one.pmid)
        result, error = Extraction(record, [], [], []), ""
        if isinstance(one, BadRecord):
            error = one.reason
        elif isinstance(outcome := next(results), Exception):
            error = failure_note(outcome)
        else:
            result = outcome
        marks = {"retracted": record.is_retracted, "notice": record.is_notice, "error": error}
        fields = result.as_json() | {name: value for name, value in marks.items() if value}
        lines.append(Line(json.dumps(fields), error and f"{file}: {error}"))
    return lines


def _extracted(
    parser: str, tiers: list[str], records: list[Record]
) -> "list[Extraction | Exception]":
    pipeline = _pipeline(parser)

    def extract(records: list[Record]) -> "list[Extraction]":
        with time_limit(records):
            return pipeline.extract(records, tiers)

    return isolated(extract, records)


@cache
@loading_for_good()
def _pipeline(parser: str) -> "Pipeline":
    from extraction.pipeline import load_pipeline  # imports torch, which --help does without

    return load_pipeline(parser)
