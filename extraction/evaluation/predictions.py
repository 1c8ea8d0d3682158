"""The predictions file: written for other scorers, and read to make an outside tool a tier."""

import csv
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from extraction.errors import UserError
from extraction.evaluation.corpus import Instance
from extraction.text.decoding import decode
from extraction.tiers import Finding, Judgement, Pair

_LABELS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False}


def write_predictions(
    path: Path, instances: Sequence[Instance], judgements: Sequence[Judgement]
) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(("e1", "e2", "label", "score", "tier", "rule", "claim"))
        for instance, judgement in zip(instances, judgements, strict=True):
            found = judgement.finding
            why = (found.tier, found.rule, found.claim) if found else ("", "", "")
            writer.writerow((*instance.ids, int(judgement.is_positive), judgement.score, *why))


class OutsideTier:
    """A pair that the file leaves out is rejected, with the lowest score."""

    def __init__(self, path: Path, instances: Sequence[Instance]) -> None:
        pairs = {frozenset(instance.ids): instance.pair for instance in instances}
        said: dict[Pair, tuple[bool, float]] = {}
        for where, row in _rows(path):
            pair = pairs.get(frozenset((row["e1"], row["e2"])))
            if pair is None:
                raise UserError(
                    f"{where}: {row['e1']} and {row['e2']} are not a pair of the corpus."
                )
            answer = _answer(where, row)
            if said.setdefault(pair, answer) != answer:
                raise UserError(f"{where}: this pair was given before, with another answer.")
        # Any scale of score will do; only its order is kept.
        ranks = {score: n for n, score in enumerate(sorted({s for _, s in said.values()}), 1)}
        self._judgements = {
            pair: Judgement(
                ranks[score] / len(ranks),
                Finding("outside", pair.places[0].clause, ()) if is_positive else None,
            )
            for pair, (is_positive, score) in said.items()
        }

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        return [self._judgements.get(pair, Judgement()) for pair in pairs]


def _answer(where: str, row: dict[str, str]) -> tuple[bool, float]:
    if (label := _LABELS.get(row["label"].lower())) is None:
        raise UserError(f"{where}: the label must be 0 or 1, not {row['label']!r}.")
    try:
        score = float(row.get("score", str(int(label))).replace(",", "."))
    except ValueError:
        score = math.nan
    if math.isnan(score):
        raise UserError(f"{where}: the score {row['score']!r} is not a number.")
    return label, score


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    lines = decode(path.read_bytes()).splitlines()
    for start, line in enumerate(lines):
        for separator in "\t,;":
            header = [cell.strip(' "').lower() for cell in line.split(separator)]
            if {"e1", "e2", "label"} <= set(header):
                rows = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True)
                for number, cells in enumerate(rows, start + 2):
                    if any(map(str.strip, cells)):
                        padded = [*map(str.strip, cells), *[""] * len(header)]
                        yield f"{path}, line {number}", dict(zip(header, padded, strict=False))
                return
    raise UserError(f"{path} has no header line with the columns e1, e2 and label.")
