"""From labelled documents to what the network is to say of each pair of names."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.corpora.documents import Document, Link
from extraction.text.spans import Span
from extraction.tiers import Claim, Passage
from extraction.tiers.learned.classes import CLASSES, EFFECTS, MODIFICATIONS, PHYSICAL, among
from extraction.tiers.learned.readings import Ends, Reading, all_ends, position, reading_of
from extraction.tiers.learned.vocabulary import Vocabulary

# The odds against a listed statement being missing from its sentences, and against an unlisted one.
_MISSING, _UNLISTED = 0.05, 0.1
_DIRECTED = {*MODIFICATIONS, *EFFECTS}
Floats = NDArray[np.float32]


@dataclass(eq=False)
class Example:
    """A sentence. Each pair is of a class in `stated`, with the chance `belief`, or in `other`."""

    reading: Reading
    style: int
    stated: NDArray[np.bool_]
    other: NDArray[np.bool_]
    belief: Floats
    first_acts: Floats  # NaN where unknown
    triggers: NDArray[np.int64]  # 0 where unknown
    odds: Floats  # the network's last log-odds of `stated` against `other`
    doubt: Floats  # what it would last have lost if the pair were of `other`

    @property
    def worth(self) -> float:
        """Its chance of being in a pass. A sentence that plainly states nothing teaches little."""
        return 1 if self.stated.any() else min(1, 0.15 + 4 * float(self.doubt.max()))


class Bag(NamedTuple):
    """Pairs of which the corpus says only how many state a link."""

    members: list[tuple[Example, int]]
    times: int


class Labelled(NamedTuple):
    examples: list[Example]
    bags: list[Bag]

    def update_beliefs(self) -> None:
        """Lets the network choose which of the pairs are meant."""
        for bag in self.bags:
            for example, row in bag.members:
                example.belief[row] = 0
        for members, times in self.bags:
            odds = np.array([example.odds[row] for example, row in members], np.float64)
            for (example, row), chance in zip(members, chances(odds, times), strict=True):
                example.belief[row] = max(example.belief[row], chance)


def chances(
    odds: NDArray[np.float64], times: int, missing: float = _MISSING, unlisted: float = _UNLISTED
) -> NDArray[np.float64]:
    """Of each pair, given its own log-odds and that about `times` of them are true."""
    own = 1 / (1 + np.exp(-odds.clip(-12, 12)))
    surplus = np.arange(len(odds) + 1) - times
    fit = np.where(surplus < 0, missing, unlisted) ** np.abs(surplus)
    others = np.zeros((len(odds), len(odds)))  # for each, the chance of each count among the rest
    others[:, 0] = 1
    for number, chance in enumerate(own):
        counted = others * (1 - chance) + np.roll(others, 1, axis=1) * chance
        others = np.where(np.arange(len(odds))[:, None] == number, others, counted)
    true, false = own * (others @ fit[1:]), (1 - own) * (others @ fit[:-1])
    return np.asarray(true / (true + false))


def labelled(
    document: Document, passages: Sequence[Passage], style: int, vocabulary: Vocabulary
) -> Labelled:
    """`passages` have either the corpus's names or the tagger's, which are matched by overlap."""
    examples = []
    found: dict[Link, list[tuple[Example, int]]] = defaultdict(list)
    for passage in passages:
        if not (pairs := all_ends(passage)):
            continue
        example = unlinked(reading_of(passage, pairs, vocabulary), style, document.complete)
        rows = {ends: row for row, ends in enumerate(pairs)}
        # The weaker first, so that a binding prevails over an effect that is stated with it.
        for link in sorted(document.links, key=_rank):
            for ends in _meant(link, passage):
                if (row := rows.get((min(ends), max(ends)))) is not None:
                    _note(link, example, row, ends, passage)
                    if link.times and (example, row) not in found[link]:
                        found[link].append((example, row))
        examples.append(example)
    return Labelled(examples, [Bag(own, link.times or 0) for link, own in found.items()])


def unlinked(reading: Reading, style: int, complete: Collection[str]) -> Example:
    count = len(reading.ends)
    other = np.tile(~among(complete), (count, 1))
    stated, zeros = np.zeros((count, len(CLASSES)), bool), np.zeros(count, np.float32)
    unknown, nowhere = zeros + np.nan, zeros.astype(np.int64)
    return Example(reading, style, stated, other, zeros, unknown, nowhere, zeros.copy(), zeros + 1)


def _meant(link: Link, passage: Passage) -> Iterator[Ends]:
    def positions(spans: Sequence[Span]) -> set[int]:
        inside = [span for span in spans if span.overlaps(passage.sentence)]
        own = (n for n, name in passage.mentions.items() if any(map(name.overlaps, inside)))
        return {position(passage, number) for number in own}

    return product(sorted(positions(link.a)), sorted(positions(link.b)))


def _rank(link: Link) -> int:
    return (link.types[0] in PHYSICAL) * (1 + (link.claim is Claim.ASSERTED))


def _note(link: Link, example: Example, row: int, ends: Ends, passage: Passage) -> None:
    is_physical, classes = link.types[0] in PHYSICAL, link.types
    if link.claim is not Claim.ASSERTED:
        classes = (link.claim,) if is_physical else (*classes, "nothing")
    if link.times is None:
        example.other[row] |= among(classes)
        example.stated[row] |= among(classes) & example.stated[row].any()
        return
    kept = among(PHYSICAL) if is_physical else ~among(())
    example.stated[row] = example.stated[row] & kept | among(classes)
    if _DIRECTED.intersection(link.types) and link.types[0] != "binding":
        example.first_acts[row] = ends[0] < ends[1]
    for clause, start in passage.words[1].items() if link.trigger else ():
        for index, word in enumerate(clause.words):
            if link.trigger and word.span.overlaps(link.trigger):
                example.triggers[row] = start + index + 1
