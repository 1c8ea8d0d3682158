"""Measures the tiers from raw text on RegulaTome dev, and records that for the Tiers page."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from extraction.batching import in_batches
from extraction.corpora.regulatome import NamedPairs, read_named_pairs
from extraction.evaluation.named_pairs import PairCounts, Proposals, as_record
from extraction.evaluation.report import figure, markdown_table
from extraction.pipeline import load_pipeline
from extraction.tiers.catalogue import PAPERS_TIERS, QUEUE_TIERS

_BANDS = (0, 0.5, 0.7, 0.8, 0.9, 0.95, 1)


def measure_relations(data: Path, out: Path) -> None:
    documents = list(read_named_pairs(data / "ppi/regulatome-dev.jsonl.xz"))
    default = proposals_of(documents, QUEUE_TIERS)
    measured = {
        "rules": proposals_of(documents, ["rules"]).counts(),
        "to_review": default.counts(lambda one: not one.is_likely),
        "likely": default.counts(lambda one: one.is_likely),
        "both_tabs": default.counts(),
        **{tier: proposals_of(documents, ["rules", tier]).counts() for tier in PAPERS_TIERS},
    }
    header = (f"{default.true} true pairs", "right", "wrong", "precision", "recall", "F1")
    print(markdown_table(header, ([name, *_figures(one)] for name, one in measured.items())))
    print(calibration_table(default))
    recorded = {
        name: {"proposed": asdict(one.proposed), "recall": round(one.recall, 3)}
        for name, one in measured.items()
    }
    (out / "measured.json").write_text(json.dumps(recorded, indent=1) + "\n")


def proposals_of(documents: Sequence[NamedPairs], tiers: Sequence[str]) -> Proposals:
    batches = in_batches(map(as_record, documents), 100)
    return Proposals(documents, (r for one in batches for r in load_pipeline().extract(one, tiers)))


def calibration_table(proposals: Proposals) -> str:
    rows = [
        [
            f"{low} to {high}",
            len(own),
            f"{fmean(one.confidence for one in own):.2f}",
            f"{right:.2f}",
        ]
        for low, high in pairwise(_BANDS)
        if (own := [one for one in proposals.all if low < one.confidence <= high])
        for right in [fmean(bool(one.meant) for one in own)]
    ]
    return markdown_table(("confidence", "pairs", "mean confidence", "share right"), rows)


def _figures(counts: PairCounts) -> list[object]:
    own = counts.proposed
    precision = figure(own.precision, own.precision_interval)
    return [own.right, own.wrong, precision, f"{counts.recall:.3f}", f"{counts.f1:.3f}"]
