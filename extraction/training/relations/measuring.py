"""Measures the tiers on RegulaTome dev, which the Tiers page shows, and in AIMed's folds."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from extraction.batching import in_batches
from extraction.corpora.regulatome import NamedPairs, read_named_pairs
from extraction.corpora.unified_xml import read_corpora, read_sentences
from extraction.evaluation.named_pairs import PairCounts, Proposals, as_record
from extraction.evaluation.raw_text import RawText
from extraction.evaluation.report import figure, markdown_table
from extraction.evaluation.scores import MEASURES, score_judgements
from extraction.evaluation.systems import System, to_review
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


def measure_aimed(data: Path) -> None:
    """What four runs of `evaluate --folds 10` give, from one training."""
    files, pipeline = [data / f"ppi/AIMed-{one}.xml" for one in ("train", "test")], load_pipeline()
    gold = read_corpora(files)
    raw = RawText(read_sentences(files), gold, pipeline)
    both = System("default", pipeline.parser).cross_validated(gold, 10, [*gold, *raw.instances])
    rows = []
    for system, said in (("strict", to_review(both)), ("balanced", both)):
        own = {"gold": (gold, said[: len(gold)]), "tagged": raw.scored(said[len(gold) :])}
        for names, scored in own.items():
            scores = score_judgements(*scored)
            relation, instance = scores["relation", 1], scores["instance", 1]
            measures = zip((relation, relation, instance, instance), MEASURES, strict=True)
            figures = (figure(one.measure(name), one.intervals[name]) for one, name in measures)
            rows.append([system, names, relation.counts.right, relation.counts.wrong, *figures])
    header = ("system", "names", "TP", "FP", "precision", "recall", "instance F1", "instance AUC")
    print(markdown_table(header, rows))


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
