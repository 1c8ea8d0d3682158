"""What the networks are shown of a sentence, and of each pair of names in it."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.proteins.identity import name_key
from extraction.syntax.clauses import Clause
from extraction.tiers import Pair, Passage
from extraction.tiers.learned.vocabulary import Codes, Vocabulary
from extraction.tiers.pair_paths import shortest_path

Ends = tuple[int, int]  # the positions of two names, in order
_TAGS = (
    "NN NNS NNP JJ JJR RB VB VBD VBG VBN VBP VBZ MD IN TO DT CC CD PRP PRP$ WDT WRB HYPH SYM , ."
).split()
_PREPOSITIONS = "of with to by in between for on from as through via at into like including"
_LABELS = (
    "nsubj nsubjpass dobj nn amod nmod conj appos acl relcl advcl xcomp ccomp npadvmod poss dep "
    "parataxis det advmod aux auxpass cop neg mark cc punct root prep"
).split() + [f"prep_{word}" for word in _PREPOSITIONS.split()]
_TAG_CODES = {tag: code for code, tag in enumerate(_TAGS, 1)}
_LABEL_CODES = {label: code for code, label in enumerate(_LABELS, 1)}
TAGS, LABELS = len(_TAGS) + 1, len(_LABELS) + 1
# What a word is to a pair.
ROLES = 7
_WORD, _BETWEEN, _OTHER_NAME, _LIKE_FIRST, _LIKE_SECOND, _FIRST, _SECOND = range(ROLES)
# How the pair's path reaches or leaves it. The labels follow, upward and then downward.
OFF_PATH, BESIDE_PATH, _PATH_END = range(3)
STEPS = 3 + 2 * LABELS
PROTEINS = 12  # of one sentence that are told apart
_FARTHEST = 70  # words between two names


class Reading(NamedTuple):
    codes: Codes
    syntax: NDArray[np.int16]  # each word's tag, label, head and protein
    ends: NDArray[np.int16]
    marks: NDArray[np.uint8]  # for each pair and word: its role, and the steps in and out

    def of_pairs(self, chosen: NDArray[np.intp]) -> "Reading":
        return self._replace(ends=self.ends[chosen], marks=self.marks[chosen])

    def unparsed(self) -> "Reading":
        syntax, marks = self.syntax.copy(), self.marks.copy()
        syntax[:, :3] = marks[..., 1:] = 0
        return self._replace(syntax=syntax, marks=marks)


def position(passage: Passage, mention: int) -> int:
    """Of the mention's word among the sentence's codes."""
    clause, word = passage.places[mention]
    return passage.words[1][clause] + word + 1


def ends_of(pair: Pair) -> Ends:
    a, b = position(pair.passage, pair.a), position(pair.passage, pair.b)
    return min(a, b), max(a, b)


def protein_at(passage: Passage) -> dict[int, int]:
    """For the position of each name, a number that equal names share."""
    numbers: dict[str, int] = {}
    return {
        start + index + 1: numbers.setdefault(name_key(name), len(numbers))
        for clause, start in passage.words[1].items()
        for index, word in enumerate(clause.words)
        if word.mentions
        for name in [passage.mentions[word.mention].of(passage.text)]
    }


def is_within_reach(ends: Ends) -> bool:
    return 0 < ends[1] - ends[0] <= _FARTHEST


def all_ends(passage: Passage) -> list[Ends]:
    return list(filter(is_within_reach, combinations(protein_at(passage), 2)))


def reading_of(
    passage: Passage, pairs: Sequence[Ends], vocabulary: Vocabulary, is_parsed: bool = True
) -> Reading:
    """Without a parse, the sentence is read by its words alone."""
    codes = vocabulary.codes(passage)
    syntax = np.zeros((len(codes), 4), np.int16)
    clause_at: dict[int, tuple[Clause, int]] = {}
    for clause, before in passage.words[1].items():
        if is_parsed and clause.graph:
            start = before + 1
            clause_at |= dict.fromkeys(range(start, start + len(clause.words)), (clause, start))
            syntax[start : start + len(clause.words), :3] = [
                (_TAG_CODES.get(tag, 0), _label(label), start + head if head >= 0 else 0)
                for _, tag, head, label in clause.graph.tree
            ]
    proteins = protein_at(passage)
    syntax[list(proteins), 3] = [1 + number % PROTEINS for number in proteins.values()]
    marks = np.zeros((len(pairs), len(codes), 3), np.uint8)
    for own, (a, b) in zip(marks, pairs, strict=True):
        own[a:b, 0] = _BETWEEN
        like = {proteins[b]: _LIKE_SECOND, proteins[a]: _LIKE_FIRST}
        own[list(proteins), 0] = [like.get(key, _OTHER_NAME) for key in proteins.values()]
        own[[a, b], 0] = _FIRST, _SECOND
        if a in clause_at and b in clause_at:
            own[a, 1] = own[b, 2] = _PATH_END
        if a in clause_at and clause_at[a] == clause_at.get(b):
            _mark_path(own, *clause_at[a], a, b)
    is_on_path = (marks[..., 1] | marks[..., 2]) > 0
    marks[..., 1][is_on_path[:, syntax[:, 2]] & ~is_on_path] = BESIDE_PATH
    return Reading(codes, syntax, np.array(pairs, np.int16), marks)


def _mark_path(marks: NDArray[np.uint8], clause: Clause, start: int, a: int, b: int) -> None:
    assert clause.graph
    here = a - start
    for head, dependent, label in shortest_path(clause.graph, here, b - start):
        following = head + dependent - here
        step = _PATH_END + 1 + _label(label) + LABELS * (head == here)
        marks[start + here, 2] = marks[start + following, 1] = step
        here = following


def _label(label: str) -> int:
    return _LABEL_CODES.get(label) or _LABEL_CODES.get(label.partition("_")[0], 0)
