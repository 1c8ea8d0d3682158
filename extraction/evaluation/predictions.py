"""The predictions file: written for other scorers, and read to make an outside tool a tier."""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from extraction.corpora.unified_xml import Instance, parse_label
from extraction.errors import UserError
from extraction.readers.delimited import Layout, read_rows
from extraction.readers.lines import read_lines
from extraction.readers.tables import Row
from extraction.tiers import Finding, Judgement, Pair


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
        try:
            said = _read_predictions(path, instances)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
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


def _read_predictions(path: Path, instances: Sequence[Instance]) -> dict[Pair, tuple[bool, float]]:
    pairs = {frozenset(instance.ids): instance.pair for instance in instances}
    said: dict[Pair, tuple[bool, float]] = {}
    for where, row in _rows(path):
        if (pair := pairs.get(frozenset((row["e1"], row["e2"])))) is None:
            raise UserError(f"{where}: {row['e1']} and {row['e2']} are not a pair of the corpus.")
        answer = _answer(where, row)
        if said.setdefault(pair, answer) != answer:
            raise UserError(f"{where}: this pair was given before, with another answer.")
    return said


def _answer(where: str, row: dict[str, str]) -> tuple[bool, float]:
    if (label := parse_label(row["label"])) is None:
        raise UserError(f"{where}: the label must be 0 or 1, not {row['label']!r}.")
    try:
        score = float(row.get("score", str(int(label))).replace(",", "."))
    except ValueError:
        score = math.nan
    if math.isnan(score):
        raise UserError(f"{where}: the score {row['score']!r} is not a number.")
    return label, score


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    with path.open("rb") as file:
        lines = read_lines(file)
        for number, line in enumerate(lines):
            for separator in "\t,;|":
                header = [cell.strip().strip('"').lower() for cell in line.split(separator)]
                if {"e1", "e2", "label"} <= set(header):
                    layout = Layout(separator, number + 1, len(header))
                    yield from _by_heading(header, read_rows(lines, layout))
                    return
    raise UserError("There is no header line with the columns e1, e2 and label.")


def _by_heading(
    header: list[str], rows: Iterable[tuple[str, Row]]
) -> Iterator[tuple[str, dict[str, str]]]:
    for name in ("e1", "e2", "label", "score"):
        if header.count(name) > 1:
            raise UserError(f"Two columns are headed {name!r}. Rename or remove one.")
    for line, row in rows:
        where, cells = line.lower(), [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise UserError(f"{where} has more cells than the header. Has a score a decimal comma?")
        # Files that were joined repeat the header.
        if any(cells) and [cell.lower() for cell in cells] != header:
            yield where, dict(zip_longest(header, cells, fillvalue=""))
