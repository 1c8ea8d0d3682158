"""Li et al.'s Boolean features: n-grams of up to three words, by where they stand to the pair.

Millions of examples have to be described, so a feature is a 64-bit hash, computed for a whole
batch at once. Names are made only on request.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extraction.tiers import Pair
from extraction.tiers.fcg.examples import example_of

Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]

LEXICAL_SETS = ("GA-BOW", "GA-Lex", "SA-Lex", "SP-Lex", "CP-Lex")
AREAS = ("Left_Area", "Inner_Area", "Right_Area")
_SIDES = list(product(("P1_Left", "P1_Right"), ("P2_Left", "P2_Right")))
CONJUNCTS = tuple(map("^".join, _SIDES))
_STEM = 6  # letters: "interacts" and "interaction" are one word
_LONGEST, _SURROUNDING, _SPECIFIC = 3, 4, 5
_DISTANCES = np.array([0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 21, 31, 41])  # where each band starts


class Group(NamedTuple):
    """Occurrences of features whose names share a pattern. Most have one n-gram, some two."""

    pattern: str
    grams: tuple[Numbers, ...]
    numbers: Numbers | None = None  # an offset or a distance
    root: str = ""


class Grams:
    """Every n-gram of a batch of examples."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.examples = list(map(example_of, pairs))
        lengths = np.array([len(example.words) for example in self.examples], np.int64)
        rows = np.repeat(np.arange(len(pairs)), lengths)
        places = np.arange(len(rows)) - np.repeat(lengths.cumsum() - lengths, lengths)
        words = (crc32(word[:_STEM].encode()) for one in self.examples for word in one.words)
        hashes = [np.fromiter(words, np.uint64, len(rows))]
        for back in range(1, _LONGEST):
            hashes.append(mixed(hashes[-1], np.roll(hashes[0], back)))
        backs, ends = np.nonzero(places >= np.arange(_LONGEST)[:, None])
        self.rows, self.sizes = rows[ends], backs + 1
        self.last, self.start = places[ends], places[ends] - backs
        self._hashes = np.stack(hashes)[backs, ends]
        proteins = np.array([example[1:] for example in self.examples], np.int64).reshape(-1, 2)
        self._proteins = {"P1": proteins[self.rows, 0], "P2": proteins[self.rows, 1]}
        self._distances = proteins[:, 1] - proteins[:, 0]

    def __len__(self) -> int:
        return len(self.examples)

    def groups(self, sets: Iterable[str]) -> list[Group]:
        makers = {
            "GA-BOW": lambda: self._general(self.sizes == 1),
            "GA-Lex": lambda: self._general(self.sizes > 1),
            "SA-Lex": self._surrounding,
            "SP-Lex": self._specific,
            "CP-Lex": self._conjunct,
            "similarity": self._for_similarity,
        }
        return [group for name in sets for group in makers[name]()]

    def keys(self, group: Group) -> Keys:
        keys = np.full(len(group.grams[0]), crc32(group.pattern.encode()), np.uint64)
        if group.numbers is not None:
            keys = mixed(keys, group.numbers.view(np.uint64))
        for grams in group.grams:
            keys = mixed(keys, self._hashes[grams])
        return keys

    def names(self, groups: Iterable[Group], wanted: Keys | None = None) -> dict[int, str]:
        """As the paper writes them, by key."""
        names = {}
        for group in groups:
            keys, places = np.unique(self.keys(group), return_index=True)
            kept = slice(None) if wanted is None else np.isin(keys, wanted)
            for key, place in zip(keys[kept].tolist(), places[kept], strict=True):
                texts = (self._text(grams[place]) for grams in group.grams)
                number = None if group.numbers is None else group.numbers[place]
                names[key] = group.pattern.format(*texts, number=number)
        return names

    def _text(self, gram: int) -> str:
        return " ".join(
            self.examples[self.rows[gram]].words[self.start[gram] : self.last[gram] + 1]
        )

    def _within(self, low: Any, high: Any) -> NDArray[np.bool_]:
        inside: NDArray[np.bool_] = (self.start >= low) & (self.last <= high)
        return inside

    def _general(self, kept: NDArray[np.bool_]) -> Iterator[Group]:
        first, second = self._proteins.values()
        areas = self.last < first, self._within(first + 1, second - 1), self.start > second
        for name, inside in zip(AREAS, areas, strict=True):
            yield Group(name + "={}", (np.flatnonzero(inside & kept),), root=name)

    @cached_property
    def _surroundings(self) -> dict[str, NDArray[np.bool_]]:
        areas = {}
        for name, at in self._proteins.items():
            areas[f"{name}_Left"] = self._within(at - _SURROUNDING, at - 1)
            areas[f"{name}_Right"] = self._within(at + 1, at + _SURROUNDING)
        return areas

    def _surrounding(self) -> Iterator[Group]:
        for name, inside in self._surroundings.items():
            yield Group(name + "={}", (np.flatnonzero(inside),))

    def _specific(self) -> Iterator[Group]:
        first, second = self._proteins.values()
        near = np.minimum(abs(self.last - first), abs(self.last - second)) <= _SPECIFIC
        areas = np.add(self.last > first, self.last > second, dtype=np.int8)
        for number, root in enumerate(AREAS):
            grams = np.flatnonzero(near & (areas == number))
            for name, at in self._proteins.items():
                offsets = self.last[grams] - at[grams]
                yield Group(f"{{number}}_From_{name}={{}}", (grams,), offsets, root)

    def _conjunct(self) -> Iterator[Group]:
        bands = _DISTANCES[np.searchsorted(_DISTANCES, self._distances, "right") - 1]
        adjacent = {}
        for name, at in self._proteins.items():
            for side, touches in (("Left", self.last == at - 1), ("Right", self.start == at + 1)):
                table = adjacent[f"{name}_{side}"] = np.full((len(self), _LONGEST), -1)
                table[self.rows[touches], self.sizes[touches] - 1] = np.flatnonzero(touches)
        for (one, other), root in zip(_SIDES, CONJUNCTS, strict=True):
            rows, i, j = np.nonzero(
                (adjacent[one] >= 0)[:, :, None] & (adjacent[other] >= 0)[:, None]
            )
            grams = adjacent[one][rows, i], adjacent[other][rows, j]
            yield Group(f"{one}={{}}^{other}={{}}^{{number}}", grams, bands[rows], root)

    def _for_similarity(self) -> Iterator[Group]:
        """Bigrams and trigrams of the whole sentence, those around the proteins three times.

        With the distance in every feature, examples of different distances share none. The offset
        from the second protein then follows from that from the first, and leaves cosines alone.
        """
        surrounding = np.any(list(self._surroundings.values()), axis=0)
        grams = np.repeat(np.arange(len(self.rows)), (self.sizes > 1) * (1 + 2 * surrounding))
        offsets = self.last[grams] - self._proteins["P1"][grams]
        yield Group("{number}={}", (grams,), offsets + (self._distances[self.rows[grams]] << 32))


def mixed(keys: Keys, more: Keys) -> Keys:
    """Saved models hold these hashes, so changing this needs a new model format."""
    both: Keys = (keys * np.uint64(0x9E3779B97F4A7C15) + more) * np.uint64(0xBF58476D1CE4E5B9)
    return both ^ (both >> np.uint64(29))
