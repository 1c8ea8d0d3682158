"""The quick network reads every pair. Those that it leaves open are parsed for the deep one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.syntax.parser import Parser
from extraction.tiers import Judgement, Pair, Passage
from extraction.tiers.learned.calibration import Calibration
from extraction.tiers.learned.classes import PHYSICAL, among
from extraction.tiers.learned.network import Network
from extraction.tiers.learned.readings import Ends, ends_of, is_within_reach, reading_of
from extraction.tiers.learned.vocabulary import Vocabulary

UNREAD = -12.0  # the log-odds of two names in one word, or very far apart
# By the quick network's log-odds before parsing. A sentence takes a better pair than a pair does.
_OPEN_SENTENCE, _OPEN_PAIR = -2.8, -4.2
_QUICK_SHARE = 0.2
_PHYSICAL = among(PHYSICAL)
Floats = NDArray[np.float32]
Rows = dict[Passage, dict[Ends, list[int]]]  # for two words, the pairs of mentions behind them


class Opinion(NamedTuple):
    """Of the networks on one pair. The last three fields are the deep one's."""

    quick: float  # log-odds of something physical
    deep: float
    classes: Floats  # the logarithm of the probability of each
    first_acts: bool
    triggers: Floats  # how well each position would serve as one

    @property
    def odds(self) -> float:
        return self.deep + _QUICK_SHARE * (self.quick - self.deep)


class Opinions(NamedTuple):
    odds: Floats  # of every pair
    opened: dict[int, Opinion]  # by row


@dataclass
class LearnedModel:
    vocabulary: Vocabulary
    quick: Network
    deep: Network
    calibration: Calibration = field(default_factory=Calibration)
    documents: list[str] = field(default_factory=list)  # that it learnt from
    style: int = 0

    def opinions(
        self, pairs: Sequence[Pair], earlier: Sequence[Judgement], parser: Parser
    ) -> Opinions:
        """A pair that an earlier tier has found is always open."""
        rows = rows_by_ends(pairs)
        odds = np.full(len(pairs), UNREAD, np.float32)
        glances = [reading_of(one, [*own], self.vocabulary, False) for one, own in rows.items()]
        for own, said in zip(rows.values(), self.quick.read(glances, self.style), strict=True):
            for same, value in zip(own.values(), said.odds_of(_PHYSICAL), strict=True):
                odds[same] = value
        is_found = np.array([one.finding is not None for one in earlier])
        rows = _open(rows, np.where(is_found, np.inf, odds).tolist())
        parser.add_graphs(clause for passage in rows for clause in passage.clauses)
        readings = [reading_of(one, [*own], self.vocabulary) for one, own in rows.items()]
        opened: dict[int, Opinion] = {}
        for own, said in zip(rows.values(), self.deep.read(readings, self.style), strict=True):
            fields = said.classes.numpy(), said.first_acts.gt(0).tolist(), said.triggers.numpy()
            deep = said.odds_of(_PHYSICAL).tolist()
            for same, *rest in zip(own.values(), deep, *fields, strict=True):
                opinion = Opinion(float(odds[same[0]]), *rest)
                opened |= dict.fromkeys(same, opinion)
                odds[same] = opinion.odds
        return Opinions(odds, opened)


def rows_by_ends(pairs: Sequence[Pair]) -> Rows:
    rows: Rows = defaultdict(dict)
    for row, pair in enumerate(pairs):
        if not pair.is_of_one_protein and is_within_reach(ends := ends_of(pair)):
            rows[pair.passage].setdefault(ends, []).append(row)
    return rows


def _open(rows: Rows, odds: Sequence[float]) -> Rows:
    def above(own: Mapping[Ends, list[int]], least: float) -> dict[Ends, list[int]]:
        return {ends: same for ends, same in own.items() if any(odds[r] > least for r in same)}

    return {one: above(own, _OPEN_PAIR) for one, own in rows.items() if above(own, _OPEN_SENTENCE)}
