"""How often EDFs and CDFs occur together in unlabelled examples, and their coupling degrees."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.tiers import Pair
from extraction.tiers.fcg.described import Block, Floats, Labelled
from extraction.tiers.fcg.feature_tables import Table, boolean_features, ones_at
from extraction.tiers.fcg.ngrams import LEXICAL_SETS, Grams, Keys, Numbers
from extraction.tiers.fcg.similarity import Targets

CDF_COUNT = 400
CDF_SETS = ("GA-BOW", "GA-Lex", "SA-Lex", "SP-Lex")
FEWEST_EXAMPLES = 1000
PAIRS_AT_ONCE = 10_000
_FEWEST_DOCUMENTS = 4  # of a CDF; one long list in one abstract would otherwise give dozens


def ranked_cdfs(train: Labelled) -> tuple[Keys, Floats]:
    """The features that best tell the classes apart, and their chi-square, best first."""
    vocabulary, table = train.described.features(Block(CDF_SETS))
    total, positive = train.weights.sum(), train.weights @ train.labels
    having, both = train.weights @ table, (train.weights * train.labels) @ table
    spread = having * (total - having) * positive * (total - positive)
    chi_square = total * (both * total - having * positive) ** 2 / np.maximum(spread, 1e-9)
    numbers, rows = train.document_numbers, np.arange(len(train.labels))
    documents = (ones_at(numbers, rows, (numbers.max() + 1, len(rows))) @ table > 0).sum(axis=0)
    common = np.flatnonzero(documents >= min(_FEWEST_DOCUMENTS, documents.max()))
    best = common[np.argsort(-chi_square[common], kind="stable")[:CDF_COUNT]]
    return vocabulary[best], chi_square[best]


@dataclass(eq=False)
class Couplings:
    """Counts over the same EDFs and CDFs add up, so text can be counted in any shards."""

    edfs: Keys
    cdfs: Keys
    examples: int
    edf_counts: Numbers
    cdf_counts: Numbers
    together: Table  # EDFs by CDFs
    _degrees: dict[str, Table] = field(default_factory=dict, init=False)

    def __add__(self, other: "Couplings") -> "Couplings":
        if not self.has_features_of(other):
            raise UserError("These counts were begun for another model. Count again.")
        return Couplings(
            self.edfs,
            self.cdfs,
            self.examples + other.examples,
            self.edf_counts + other.edf_counts,
            self.cdf_counts + other.cdf_counts,
            self.together + other.together,
        )

    def has_features_of(self, other: "Couplings") -> bool:
        return np.array_equal(self.edfs, other.edfs) and np.array_equal(self.cdfs, other.cdfs)

    def only(self, cdfs: Keys) -> "Couplings":
        kept = np.flatnonzero(np.isin(self.cdfs, cdfs))
        return replace(
            self,
            cdfs=self.cdfs[kept],
            cdf_counts=self.cdf_counts[kept],
            together=self.together[:, kept],
        )

    def degrees(self, measure: str) -> Table:
        """EDFs by CDFs; 0 for two that were never seen together."""
        if measure not in self._degrees:
            table = self.together
            edfs = np.repeat(self.edf_counts.astype(np.float32), np.diff(table.indptr))
            cdfs = self.cdf_counts.astype(np.float32)[table.indices]
            values = _MEASURES[measure](table.data.astype(np.float32), edfs, cdfs, self.examples)
            self._degrees[measure] = csr_array((values, table.indices, table.indptr), table.shape)
        return self._degrees[measure]


def _fcd(together: Floats, edfs: Floats, cdfs: Floats, examples: int) -> Floats:
    return np.asarray(np.log10(together + 1) / (np.log10(edfs + 1) * np.log10(cdfs + 1)))


def _pmi(together: Floats, edfs: Floats, cdfs: Floats, examples: int) -> Floats:
    """Positive pointwise mutual information, smoothed in the same way."""
    return np.asarray(np.log((together + 1) / (edfs * cdfs / max(examples, 1) + 1)).clip(min=0))


_MEASURES: dict[str, Callable[[Floats, Floats, Floats, int], Floats]] = {"fcd": _fcd, "pmi": _pmi}


@dataclass(eq=False)
class CouplingCounter:
    """Its features are fixed beforehand, which bounds the memory however much is counted."""

    lexical_edfs: Keys
    cdfs: Keys
    targets: Targets | None = None

    @cached_property
    def edfs(self) -> Keys:
        if not self.targets:
            return self.lexical_edfs
        return np.union1d(self.lexical_edfs, self.targets.vocabulary)

    @cached_property
    def _wanted(self) -> Keys:
        return np.union1d(self.lexical_edfs, self.cdfs)

    def __call__(self, pairs: Sequence[Pair]) -> Couplings:
        grams = Grams(pairs)
        found = boolean_features(grams, grams.groups(LEXICAL_SETS), self._wanted)
        edfs, cdfs = found.over(self.edfs), found.over(self.cdfs)
        if self.targets and pairs:
            edfs += self.targets.resembled_by(grams).over(self.edfs)
        totals = edfs.sum(axis=0, dtype=np.int64), cdfs.sum(axis=0, dtype=np.int64)
        return Couplings(self.edfs, self.cdfs, len(pairs), *totals, edfs.T.tocsr() @ cdfs)


def count_pairs(counter: CouplingCounter, pairs: Iterable[Pair]) -> Couplings:
    counts = map(counter, in_batches(pairs, PAIRS_AT_ONCE))
    return sum(counts, next(counts, None) or counter([]))


def require_enough(examples: int) -> None:
    if examples < FEWEST_EXAMPLES:
        raise UserError(
            f"There is too little text: {examples:,} pairs of proteins in a sentence were found, "
            f"and at least {FEWEST_EXAMPLES:,} are needed."
        )
