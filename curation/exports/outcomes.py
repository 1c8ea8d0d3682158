"""What became of each record of an import, as CSV. The file can be imported again."""

import csv
import io
from collections.abc import Iterator

from django.db.models.functions import Coalesce

from curation.exports.cells import inert
from curation.models.imports import Import
from curation.queries.imports import outcome_labels, records_of, shown_outcome
from extraction.batching import in_batches

# None is headed "title", so that the file reads as a plain list of PMIDs.
COLUMNS = ("number", "pmid", "outcome", "reason", "retracted", "paper")


def outcomes_as_csv(job: Import, outcome: str = "") -> Iterator[str]:
    labels = {value: label[0].lower() + label[1:] for value, label in outcome_labels(job).items()}

    def label(value: str, state: str | None) -> str:
        return labels[shown_outcome(job, value, state)]

    rows = records_of(job, outcome).values_list(
        "position",
        "pmid",
        "outcome",
        "abstract__state",
        "reason",
        "abstract__paper__is_retracted",
        Coalesce("abstract__title", "given"),
        "full_text",
    )
    columns = (*COLUMNS, *["full_text"] * job.records.exclude(full_text="").exists())
    yield "\ufeff" + ",".join(columns) + "\r\n"  # without the mark, Excel garbles Greek letters
    for batch in in_batches(rows.iterator(2000), 2000):
        csv.writer(buffer := io.StringIO()).writerows(
            (
                *(number, pmid, label(value, state), inert(reason), "yes" * bool(flag)),
                *(inert(title), labels.get(full_text, "")),
            )[: len(columns)]
            for number, pmid, value, state, reason, flag, title, full_text in batch
        )
        yield buffer.getvalue()
