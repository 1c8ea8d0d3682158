"""Scores from raw text, on a corpus that lists the pairs of names in each document."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from extraction.corpora.documents import occurrences
from extraction.corpora.regulatome import NamedPairs
from extraction.counts import Counts
from extraction.proteins.grounding import Mention
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction
from extraction.tiers import Claim
from extraction.tiers.learned.confidence import Support
from extraction.tiers.rules.relation_words import is_recorded

_SCORE = attrgetter("score")
Keys = frozenset[str]  # of two proteins, or of one that meets itself


class Answers:
    """A document's true pairs. A protein stands for each listed name that its mentions overlap."""

    def __init__(self, document: NamedPairs, text: str, mentions: Sequence[Mention]) -> None:
        names = [(span, _bare(one)) for one in document.names for span in occurrences(one, text)]
        self._short: dict[str, str] = {}
        for (long, one), (short, other) in product(names, repeat=2):
            if text[long.end : short.start] == " (" and text[short.end :].startswith((*"),;",)):
                if (one := self._name(one)) != (other := self._name(other)):
                    self._short[one] = other
        self._meanings = defaultdict(set)
        for mention, (span, name) in product(mentions, names):
            if span.overlaps(mention.span):
                self._meanings[mention.protein.key].add(self._name(name))
        self.true = {frozenset(self._name(_bare(one)) for one in pair) for pair in document.pairs}

    def meant_by(self, keys: Keys) -> set[frozenset[str]]:
        sides = (self._meanings[key] for key in (min(keys), max(keys)))
        return self.true.intersection(map(frozenset, product(*sides)))

    def _name(self, name: str) -> str:
        """The two names of "long form (SHORT)" are one."""
        return self._name(self._short[name]) if name in self._short else name


class Proposal(NamedTuple):
    """Two proteins of one document, with their asserted evidence of something physical."""

    evidence: list[Evidence]
    meant: set[tuple[int, frozenset[str]]]  # the true pairs that it stands for, if any

    @property
    def score(self) -> float:
        return max(one.score for one in self.evidence)

    @property
    def confidence(self) -> float:
        """As the queue would show it."""
        by_sentence = {one.sentence: one.score for one in sorted(self.evidence, key=_SCORE)}
        return Support.of([*by_sentence.values()], papers=[0], denying=[]).confidence

    @property
    def is_likely(self) -> bool:
        return all(one.finding.is_likely for one in self.evidence)


class Proposals:
    def __init__(self, documents: Sequence[NamedPairs], results: Iterable[Extraction]) -> None:
        self.all: list[Proposal] = []
        self.true = 0
        for number, (document, result) in enumerate(zip(documents, results, strict=True)):
            answers = Answers(document, result.record.text, result.mentions)
            grouped = defaultdict(list)
            for one in result.evidence:
                if one.finding.claim is Claim.ASSERTED and is_recorded(one.finding.type or ""):
                    keys = frozenset(result.mentions[end].protein.key for end in (one.a, one.b))
                    grouped[keys].append(one)
            self.true += len(answers.true)
            self.all += [
                Proposal(own, {(number, pair) for pair in answers.meant_by(keys)})
                for keys, own in grouped.items()
            ]

    def counts(self, is_kept: Callable[[Proposal], bool] = bool) -> "PairCounts":
        kept = [one.meant for one in self.all if is_kept(one)]
        right, found = sum(map(bool, kept)), len(set().union(*kept))
        return PairCounts(Counts(right, len(kept) - right), found / self.true)


class PairCounts(NamedTuple):
    """Two proposals may stand for one true pair, so recall does not follow from the counts."""

    proposed: Counts
    recall: float

    @property
    def f1(self) -> float:
        precision = self.proposed.precision or 0
        return 2 * precision * self.recall / (precision + self.recall) if precision else 0


def as_record(document: NamedPairs) -> Record:
    """An abstract has two spaces after its title, and a paragraph has no title."""
    title, _, abstract = document.text.strip().partition("  ")
    return Record(title, abstract) if abstract else Record(abstract=title)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
