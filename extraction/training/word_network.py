"""Pretrains the stack's reader on unlabelled abstracts, with the rules' matches as weak labels."""

from collections import defaultdict
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import NamedTuple

import torch

from extraction.batching import in_batches
from extraction.fitting.networks import fit, shuffled_batches
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.tiers import Judgement
from extraction.tiers.learned.word_network import Output, Reader, Reading, Readings
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.tier import RuleTier
from extraction.training.unlabelled import unlabelled_documents

_SURE_RULE = 0.7
_LONGEST, _MOST_PAIRS = 70, 45


class Seen(NamedTuple):
    proteins: frozenset[str]
    is_found: bool  # by any rule
    is_matched: bool  # by a rule that is usually right
    is_denied: bool  # or hedged


Example = tuple[Reading, list[Seen]]


def pretrain_reader(data: Path, work: Path, out: Path) -> None:
    torch.save(pretrained(list(_examples(data)), work).state_dict(), out / "reader.pt")


def pretrained(examples: list[Example], work: Path) -> Reader:
    matches: dict[frozenset[str], int] = defaultdict(int)
    for _, pairs in examples:
        for proteins in {one.proteins for one in pairs if one.is_matched}:
            matches[proteins] += 1
    kept = [e for e in examples if len(e[0].words) <= _LONGEST and len(e[1]) <= _MOST_PAIRS]
    labels = [[_labels(one, matches[one.proteins]) for one in pairs] for _, pairs in kept]
    reader = Reader(len(Output))
    fit(
        reader,
        batches=lambda: shuffled_batches([len(reading.words) for reading, _ in kept], 2000),
        loss=lambda batch: reader.loss(
            [kept[index][0] for index in batch], [row for index in batch for row in labels[index]]
        ),
        epochs=4,
        rate=4e-3,
        checkpoint=work / "reader.pt",
    )
    return reader


def _labels(seen: Seen, clauses_with_match: int) -> list[float]:
    """That no rule matches a pair that is known to interact proves nothing."""
    is_known = clauses_with_match > seen.is_matched and not seen.is_denied
    return [nan if is_known and not seen.is_matched else seen.is_matched, is_known, seen.is_found]


def _examples(data: Path) -> Iterator[Example]:
    pipeline = load_pipeline()
    rules = RuleTier(pipeline.parser, RuleScores.load())
    for batch in in_batches(unlabelled_documents(data, ["abstracts-00"]), 200):
        records = [Record(" ".join(paragraphs[:-1]), paragraphs[-1]) for paragraphs in batch]
        found = [(r.mentions, pair) for r, pairs in pipeline.candidates(records) for pair in pairs]
        pairs = [pair for _, pair in found]
        seen = [
            _seen(frozenset(mentions[end].protein.key for end in pair[1:]), judgement)
            for (mentions, pair), judgement in zip(found, rules.judge(pairs), strict=True)
        ]
        readings = Readings(pairs)
        for reading, own in zip(readings.clauses, readings.rows, strict=True):
            yield (
                reading,
                [max((seen[row] for row in rows), key=lambda one: one[1:]) for rows in own],
            )


def _seen(proteins: frozenset[str], judgement: Judgement) -> Seen:
    is_found, is_positive = judgement.finding is not None, judgement.is_positive
    is_matched = is_positive and judgement.score > _SURE_RULE
    return Seen(proteins, is_found, is_matched, is_found and not is_positive)
