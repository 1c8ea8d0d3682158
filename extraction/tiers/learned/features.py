"""What the stack knows of a pair: named signs from its parse, and numbers for the trees."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from math import log

from extraction.proteins.identity import name_key
from extraction.tiers import Claim, Judgement, Pair, Passage
from extraction.tiers.fcg.described import Floats
from extraction.tiers.learned.word_network import UNREAD
from extraction.tiers.pair_paths import claim_along, path_between, words_around, words_on
from extraction.tiers.paths.model import path_features, stem, word_kind
from extraction.tiers.rules.relation_words import word_named

_LISTING = ("conj", "appos")
_TELLING = ("neg", "aux", "advmod", "amod", "dobj", "mark", "nn")


class Signs:
    """Of a pair in one parsed clause."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self.path = path_between(pair)
        self._graph = pair.places[0].graph
        self._on_path = words_on(self.path, pair.places[0].word)
        self._steps = [arc.label for arc in self.path if arc.label not in _LISTING]
        self._before, self._between, self._after = words_around(pair)
        self._roles = sorted(map(_role, [pair] * 2, (pair.a, pair.b)))
        self.named = list(dict.fromkeys(self._named()))

    @cached_property
    def claim(self) -> Claim:
        return claim_along(self._pair, self.path)

    def numbers(self) -> list[float]:
        a, b = _name_keys(self._pair)
        on_path = [self._graph.words[index] for index in self._on_path[1:-1]]
        sentence = self._before + self._between + self._after
        return [
            a == b,
            a in b or b in a,
            "long" in self._roles,
            "inner" in self._roles,
            len(self._pair.passage.mentions),
            len(sentence),
            len(self._between),
            len(self.path),
            len(self._steps),
            *([*map(stem, words)].count("P") for words in (self._between, on_path)),
            sum(word_named(word) is not None for word in on_path),
            *(sum(map(_is_binding, words)) for words in (on_path, self._between, sentence)),
        ]

    def _named(self) -> Iterator[str]:
        graph = self._graph
        yield f"roles {self._roles}"
        yield f"names {len(set(_name_keys(self._pair)))}"
        yield from path_features(self._pair, self.path)
        yield f"without lists {' '.join(self._steps[:6])}"
        yield f"steps without lists {min(len(self._steps), 7)}"
        for place in self._pair.places:
            for arc in graph.above(place.word):
                yield f"under {arc.label} {stem(graph.words[arc.head])}"
                yield f"under kind {arc.label} {word_kind(graph.words[arc.head])}"
        for index in self._on_path[1:-1]:
            for arc in graph.below(index, *_TELLING):
                if arc.dependent not in self._on_path:
                    yield f"beside path {arc.label} {stem(graph.words[arc.dependent])}"
        neighbours = self._before[-1:], self._between[:1], self._between[-1:], self._after[:1]
        yield from (f"next {n} {[*map(stem, words)]}" for n, words in enumerate(neighbours))
        yield from (f"outside {stem(w)}" for w in self._before + self._after if word_named(w))


class Company:
    """What the reader and the rules say of a pair's rivals, and of the same names elsewhere."""

    def __init__(self, pairs: Sequence[Pair], earlier: Sequence[Judgement], read: Floats) -> None:
        self._pairs, self._earlier = pairs, earlier
        self._names = [frozenset(_name_keys(pair)) for pair in pairs]
        groups: dict[Hashable, list[int]] = defaultdict(list)
        self._passages: dict[Hashable, set[Passage]] = defaultdict(set)
        for row, ((passage, a, b), names) in enumerate(zip(pairs, self._names, strict=True)):
            for part in (None, a, b, names):
                groups[passage, part].append(row)
            groups[passage.document, names].append(row)
            self._passages[passage.document, names].add(passage)
        self._groups = groups
        self._read = _Ranked(groups, read.tolist(), UNREAD)
        self._rules = _Ranked(groups, [one.score * one.is_positive for one in earlier], 0)

    def numbers(self, row: int) -> list[float]:
        (passage, a, b), said = self._pairs[row], self._earlier[row]
        sentence, here = (passage, None), (passage, self._names[row])
        abstract, repeats = (passage.document, self._names[row]), set(self._groups[here])
        read, rules = self._read, self._rules
        return [
            read.scores[row],
            rules.scores[row],
            said.finding is not None and not said.is_positive,
            *(read.scores[row] - read.best(group, {row}) for group in (sentence, here)),
            *sorted(read.best((passage, end), {row}) for end in (a, b)),
            read.best(abstract, repeats),
            *(rules.best(group, {row}) for group in (sentence, here)),
            rules.best(abstract, repeats),
            len(repeats),
            log(len(self._passages[abstract])),
        ]


class _Ranked:
    """Sorted once, so that a name repeated a thousand times costs no million comparisons."""

    def __init__(
        self, groups: dict[Hashable, list[int]], scores: list[float], least: float
    ) -> None:
        self.scores, self._least = scores, least
        self._rows = {key: sorted(rows, key=lambda r: -scores[r]) for key, rows in groups.items()}

    def best(self, group: Hashable, but: set[int]) -> float:
        others = (self.scores[row] for row in self._rows[group] if row not in but)
        return max(next(others, self._least), self._least)


def _role(pair: Pair, mention: int) -> str:
    clause, index = pair.passage.places[mention]
    word = clause.words[index]
    return (
        "main" if mention in word.taking_part else "long" if mention in word.mentions else "inner"
    )


def _name_keys(pair: Pair) -> list[str]:
    return [name_key(pair.passage.mentions[end].of(pair.passage.text)) for end in pair[1:]]


def _is_binding(word: str) -> bool:
    relation = word_named(word)
    return relation is not None and relation.type == "binding"
