"""The distinct pairs of a file. They are held as numbers, because there may be millions."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import IO

import numpy as np

from curation.known.lines import lines_by_file
from curation.known.matching import proteins_of
from curation.known.rows import Interactor, Row, Unused
from curation.known.tables import NotATable, read_rows
from extraction.errors import UserError
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon

_ROWS_BETWEEN_REPORTS = 50_000


class Pairs:
    def __init__(
        self, file: IO[bytes], lexicon: Lexicon, report: Callable[[int], None] = lambda rows: None
    ) -> None:
        self.rows = 0
        self.unused = Counter[str]()
        self.proteins: dict[Protein, int] = {}
        self._lexicon = lexicon
        self._ends = array("i")
        numbered = lru_cache(maxsize=100_000)(self._numbered)
        for row in _rows(file):
            self.rows += 1
            if not self.rows % _ROWS_BETWEEN_REPORTS:
                report(self.rows)
            if isinstance(row, Unused):
                self.unused[row] += 1
            else:
                self._add(numbered(row[0]), numbered(row[1]))

    def as_ids(self, ids: Mapping[str, int]) -> Iterator[tuple[int, int]]:
        """Sorted, given the id of each protein's key."""
        numbers = np.array([ids[protein.key] for protein in self.proteins], np.int64)
        ends, base = np.frombuffer(self._ends, np.intc), int(numbers.max(initial=0)) + 1
        packed = np.unique(numbers[ends[::2]] * base + numbers[ends[1::2]])
        return (divmod(int(pair), base) for pair in packed)

    def _numbered(self, interactor: Interactor) -> list[tuple[str, int]]:
        return [
            (protein.key, self.proteins.setdefault(protein, len(self.proteins)))
            for protein in proteins_of(interactor, self._lexicon)
        ]

    def _add(self, ones: list[tuple[str, int]], others: list[tuple[str, int]]) -> None:
        if not ones or not others:
            self.unused[Unused.UNMATCHED] += 1
        elif ones == others:  # an accession that several genes share pairs none with another
            self._ends.extend(number for _, number in ones for _ in "ab")
        else:
            for one in ones:
                for other in others:
                    self._ends.extend((min(one, other)[1], max(one, other)[1]))


def _rows(file: IO[bytes]) -> Iterator[Row]:
    problem: UserError | None = UserError("The archive is empty.")
    for lines in lines_by_file(file):
        try:
            yield from read_rows(lines)
            problem = None
        except NotATable as error:
            problem = problem and error
    if problem:
        raise problem
