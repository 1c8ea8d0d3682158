"""Sets the shipped model's scores and thresholds, from raw text that its networks never saw."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from extraction.corpora.regulatome import NamedPairs
from extraction.evaluation.named_pairs import Answers, Proposals, as_record
from extraction.fitting.calibration import (
    fitted_weights,
    threshold_for_f1,
    threshold_for_precision,
)
from extraction.pipeline import load_pipeline
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.learned.calibration import Calibration, Features
from extraction.tiers.learned.features import features_of
from extraction.tiers.learned.model import LearnedModel
from extraction.tiers.learned.tier import is_judged
from extraction.tiers.registry import shipped_learned_model, shipped_rules
from extraction.training.relations.sources import calibration_documents

_STRICT_PRECISION = 0.95  # so that the 95% interval, from 200 documents, stays above nine in ten


def calibrate(data: Path, out: Path) -> None:
    documents, model = calibration_documents(data), shipped_learned_model()
    weights = fitted_weights(*zip(*_best_sentences(documents, model), strict=True))
    model.calibration = Calibration(weights, strict=1.0, balanced=0.15)
    results = load_pipeline().extract(list(map(as_record, documents)), QUEUE_TIERS)
    proposals = Proposals(documents, results)
    likely, kept = (
        [(one.score, bool(one.meant)) for one in proposals.all if one.is_likely == is_likely]
        for is_likely in (True, False)
    )
    model.calibration = Calibration(
        weights,
        strict=threshold_for_precision(likely, kept, _STRICT_PRECISION),
        balanced=threshold_for_f1(likely + kept, proposals.true),
    )
    (out / "calibration.json").write_text(json.dumps(model.calibration._asdict(), indent=1) + "\n")


def _best_sentences(
    documents: Sequence[NamedPairs], model: LearnedModel
) -> Iterator[tuple[Features, bool]]:
    """The corpus labels two proteins, not a sentence, so the best sentence answers for them."""
    pipeline = load_pipeline()
    found = pipeline.candidates(list(map(as_record, documents)))
    for document, (result, pairs) in zip(documents, found, strict=True):
        earlier = shipped_rules(pipeline.parser).judge(pairs)
        opinions = model.opinions(pairs, earlier, pipeline.parser)
        grouped = defaultdict(list)
        for row, features in features_of(pairs, earlier, opinions).items():
            if is_judged(pairs[row], earlier[row].finding):
                keys = frozenset(result.mentions[end].protein.key for end in pairs[row][1:])
                grouped[keys].append(features)
        answers = Answers(document, result.record.text, result.mentions)
        for keys, own in grouped.items():
            best = max(own, key=lambda one: (one["odds"], -one["aside"]))
            yield best, bool(answers.meant_by(keys))
