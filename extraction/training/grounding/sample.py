"""Prints 100 random To review relations of papers that no protein model has seen, to be judged.

`python -m extraction.training.grounding.sample DATA N`, where each N from 1 on draws other papers.
"""

import random
import sys
from pathlib import Path

from extraction.corpora.held_out import held_out_documents, kept_for_reading
from extraction.corpora.mentions import read_bc6pm, read_pubtator
from extraction.pipeline import load_pipeline
from extraction.proteins.grounding import Mention
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.training.grounding.lessons import CORPORA

_PAPERS, _RELATIONS = 300, 100


def main(data: Path, draw: int) -> None:
    labelled = (*read_bc6pm(data), *(one for name in CORPORA for one in read_pubtator(data, name)))
    seen = {one.pmid for one in labelled} | held_out_documents(data).pmids
    kept = [one for one in kept_for_reading(data) if one["pmid"] not in seen]
    random.seed(1)
    for _ in range(draw):
        own = random.sample(kept, _PAPERS)
        kept = [one for one in kept if one not in own]
    records = [Record(one["title"], one["abstract"], one["pmid"]) for one in own]
    results = load_pipeline().extract(records, QUEUE_TIERS)
    relations = [(number, key) for number, one in enumerate(results) for key in _to_review(one)]
    chosen = set(random.sample(relations, _RELATIONS))
    for number in sorted({number for number, _ in chosen}):
        result = results[number]
        print(f"\n{result.record.pmid} {result.record.text}")
        for key, evidence in _to_review(result).items():
            sides = (_described(result.mentions[side]) for side in (evidence.a, evidence.b))
            print("  *" if (number, key) in chosen else "   ", " + ".join(sides))


def _to_review(result: Extraction) -> dict[frozenset[str], Evidence]:
    return {
        frozenset(result.mentions[side].protein.key for side in (one.a, one.b)): one
        for one in result.evidence
        if one.finding.claim == "asserted" and not one.finding.is_likely
    }


def _described(mention: Mention) -> str:
    protein = mention.protein
    symbol = protein.symbol if protein.is_identified else "?"
    return f"{mention.name} = {symbol} ({protein.organism or 'family'})"


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
