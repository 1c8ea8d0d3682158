"""Cross-validates on BC6PM-train, from which the bundled grounding has learnt.

`python -m extraction.training.grounding --data DIR`
"""

import argparse
import json
import random
from copy import copy
from pathlib import Path

import torch

from extraction.corpora.gene_taxa import GeneTaxa
from extraction.corpora.mentions import read_bc6pm, read_bc6pm_pairs
from extraction.counts import Counts
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.results import Extraction
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.rules.relation_words import is_physical
from extraction.training.grounding import FOLDS, Course, fold_of
from extraction.training.grounding.lessons import CURATED
from extraction.training.grounding.measuring import by_organism


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the corpora")
    parser.add_argument("--lines", type=Path, help="where to write what `extract` would print")
    options = parser.parse_args()
    documents, records = list(read_bc6pm(options.data)), list(read_bc6pm_pairs(options.data))
    results = _cross_validated(options.data, {pmid: record for pmid, record, _ in records})
    if options.lines:
        options.lines.write_text("".join(json.dumps(one.as_json()) + "\n" for one in results))
    both = [(gold, one) for (*_, gold), one in zip(records, results, strict=True)]
    named = sum(
        pair <= {mention.protein.ncbi_gene for mention in one.mentions}
        for gold, one in both
        for pair in gold
    )
    print(
        f"Pairs with both Gene IDs among the mentions: {named / sum(len(g) for g, _ in both):.3f}"
    )
    for name, with_likely in (("To review", False), ("With Likely", True)):
        counts = Counts.of_sets((gold, _gene_pairs(one, with_likely)) for gold, one in both)
        print(f"{name}: P {counts.precision:.3f}, R {counts.recall:.3f}, F1 {counts.f1:.3f}")
    taxa = GeneTaxa(options.data, load_pipeline().mention_finder.lexicon)
    print(*by_organism(documents, [one.mentions for one in results], taxa), sep="\n")


def _cross_validated(data: Path, records: dict[str, Record]) -> list[Extraction]:
    pipeline = copy(load_pipeline())
    pipeline.mention_finder = finder = copy(pipeline.mention_finder)
    random.seed(1)
    torch.manual_seed(1)
    course, results = Course(data), dict[str, Extraction]()
    for fold in range(FOLDS):
        own = [pmid for pmid in records if fold_of(pmid, FOLDS) == fold]
        others = [one for one in course.lessons if one.corpus != CURATED or one.pmid not in own]
        finder.models = course.models(others)._replace(topics=course.blind_topics[fold])
        found = pipeline.extract([records[pmid] for pmid in own], QUEUE_TIERS)
        results |= dict(zip(own, found, strict=True))
    return [results[pmid] for pmid in records]


def _gene_pairs(result: Extraction, with_likely: bool) -> set[frozenset[str]]:
    """Those with asserted evidence of a kind that is direct."""
    pairs = (
        frozenset(result.mentions[side].protein.ncbi_gene for side in (one.a, one.b))
        for one in result.evidence
        if one.finding.claim == "asserted" and is_physical(one.finding.type or "")
        if with_likely or not one.finding.is_likely
    )
    return {pair for pair in pairs if "" not in pair}


if __name__ == "__main__":
    main()
