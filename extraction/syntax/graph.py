"""The collapsed dependency graph: a tree, plus the arcs that English leaves implicit."""

from collections.abc import Iterator
from typing import NamedTuple

from extraction.syntax.labels import common_scheme
from extraction.syntax.tree import ROOT, Tree

SUBJECTS = ("nsubj", "nsubjpass")
RELATIVE_PRONOUNS = ("that", "which")
MEANS = ("by", "through", "via")
# "The ability of A to bind" says who binds.
_CAPACITIES = ("ability", "capacity", "inability", "failure")
_HAVING = "has have had lacks lack lacked retains retain retained".split()
# In "A cooperates to activate C" and "A is needed to activate C", A is not said to do it.
_PURPOSE_VERBS = ("cooperat", "synergi", "collaborat", "combin", "requir", "need", "use", "add")


class Arc(NamedTuple):
    head: int
    dependent: int
    label: str


class Graph:
    def __init__(self, tree: Tree) -> None:
        self.tree = common_scheme(tree)
        self.words = [node.word.lower() for node in self.tree]
        self._below: list[list[Arc]] = [[] for _ in tree]
        self._above: list[list[Arc]] = [[] for _ in tree]
        self.tree_arcs = [
            Arc(node.head, index, node.label)
            for index, node in enumerate(self.tree)
            if node.head != ROOT
        ]
        for arc in self.tree_arcs:
            self._below[arc.head].append(arc)
            self._above[arc.dependent].append(arc)
        top_down = sorted(self._could_lack_arcs(), key=lambda index: len(self.path_to_root(index)))
        for index in top_down:
            for arc in [*self._implied_subjects(index), *self._shared_objects(index)]:
                self._add(arc)
        for index in top_down:
            for arc in self._inherited(index):
                self._add(arc)

    def below(self, head: int, *labels: str) -> list[Arc]:
        """Arcs from `head`, all or those with these labels. "prep_" stands for any preposition."""
        return _with_labels(self._below[head], labels)

    def above(self, dependent: int, *labels: str) -> list[Arc]:
        return _with_labels(self._above[dependent], labels)

    def touching(self, word: int) -> list[Arc]:
        return self._above[word] + self._below[word]

    def words_below(self, head: int, *labels: str) -> set[str]:
        return {self.words[arc.dependent] for arc in self.below(head, *labels)}

    def is_verb(self, index: int) -> bool:
        return self.tree[index].tag.startswith("VB")

    def path_to_root(self, index: int) -> list[int]:
        path = [index]
        while (head := self.tree[path[-1]].head) != ROOT:
            path.append(head)
        return path

    def _could_lack_arcs(self) -> Iterator[int]:
        """Predicates and conjuncts."""
        copular = {arc.head for arc in self.tree_arcs if arc.label == "cop"}
        for index, (_, tag, _, label) in enumerate(self.tree):
            if tag.startswith(("VB", "JJ")) or label in ("conj", "relcl") or index in copular:
                yield index

    def _add(self, arc: Arc) -> None:
        if arc.head != arc.dependent and arc not in self._below[arc.head]:
            self._below[arc.head].append(arc)
            self._above[arc.dependent].append(arc)

    def _implied_subjects(self, verb: int) -> Iterator[Arc]:
        _, tag, head, label = self.tree[verb]
        own = self.below(verb, *SUBJECTS)
        if label == "relcl":
            for arc in own:
                if self.words[arc.dependent] in RELATIVE_PRONOUNS:
                    yield arc._replace(dependent=head)
        is_predicate = self.is_verb(verb) or self.below(verb, "cop") or tag == "JJ"
        if own or head == ROOT or not is_predicate:
            return
        passive = tag == "VBN" and not self.below(verb, "dobj")
        for subject in self._controllers(verb):
            yield Arc(verb, subject, "nsubjpass" if passive else "nsubj")

    def _controllers(self, verb: int) -> list[int]:
        """The nouns that a verb without a subject of its own is about."""
        _, tag, head, label = self.tree[verb]
        arcs = self.below(head, *SUBJECTS)
        if "to" in self.words_below(verb, "aux", "mark") and self.words[head] in _CAPACITIES:
            arcs = self.below(head, "prep_of", "poss") or self._possessors(head)
        elif label == "acl" or (label == "amod" and head < verb):
            return [head] if tag != "VB" else []
        elif label == "xcomp" and not self.words[head].startswith(_PURPOSE_VERBS):
            arcs = self.below(head, "dobj") or arcs
        elif label.removeprefix("prep_") in MEANS:  # "A acts by binding B"
            arcs = self.below(head, "nsubj")
        elif label != "conj" and self.words[head] not in ("capable", "incapable"):
            return []
        return [arc.dependent for arc in arcs]

    def _possessors(self, noun: int) -> list[Arc]:
        """The A of "A has the ability" and "A lacks the ability"."""
        verbs = [arc.head for arc in self.above(noun, "dobj") if self.words[arc.head] in _HAVING]
        return [arc for verb in verbs for arc in self.below(verb, "nsubj")]

    def _shared_objects(self, second: int) -> Iterator[Arc]:
        """In "binds (to) and activates B", B belongs to both verbs."""
        _, _, first, label = self.tree[second]
        if label != "conj" or not self.is_verb(second) or not self.is_verb(first):
            return
        between = [node for node in self.tree[first + 1 : second] if node.tag not in (",", "RB")]
        if [node.tag for node in between] in (["CC"], ["IN", "CC"], ["TO", "CC"]):
            stranded = f"prep_{between[0].word.lower()}" if len(between) > 1 else None
            for arc in self.below(second, "dobj", "prep_") + self.below(first, "dobj", "prep_"):
                if arc.dependent > second:
                    is_object = arc.label == "dobj"
                    yield Arc(first, arc.dependent, (is_object and stranded) or arc.label)
                    yield arc._replace(head=second)

    def _inherited(self, index: int) -> list[Arc]:
        """A conjunct takes the arcs that lead to the word that it is joined to."""
        _, _, first, label = self.tree[index]
        if label != "conj" or first == ROOT:
            return []
        return [arc._replace(dependent=index) for arc in self.above(first) if arc.label != "conj"]


def _with_labels(arcs: list[Arc], labels: tuple[str, ...]) -> list[Arc]:
    if not arcs or not labels:
        return arcs.copy()
    if "prep_" in labels:
        return [arc for arc in arcs if arc.label in labels or arc.label.startswith("prep_")]
    return [arc for arc in arcs if arc.label in labels]
