"""What every tier is given and gives back, and how tiers follow one another."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from extraction.syntax.clauses import Clause, split_clauses
from extraction.syntax.graph import Arc, Graph
from extraction.text.spans import Span

if TYPE_CHECKING:
    from extraction.proteins.grounding import Mention


class Claim(StrEnum):
    """What a sentence says of an interaction. Only an asserted one counts as support."""

    ASSERTED = "asserted"
    NEGATED = "negated"
    HEDGED = "hedged"
    CITED = "cited"  # it reports earlier work


class Place(NamedTuple):
    clause: Clause
    word: int

    @property
    def graph(self) -> Graph:
        assert self.clause.graph is not None, "the clause has not been parsed"
        return self.clause.graph


@dataclass(eq=False)
class Passage:
    """A sentence and its numbered protein mentions, all as offsets into `text`."""

    text: str
    sentence: Span
    mentions: dict[int, Span]
    document: Hashable = None  # equal for the sentences of one abstract
    proteins: dict[int, "Mention"] = field(default_factory=dict)  # unless a corpus gave the names
    # The mention that a pronoun stands for here, and the sentence that it is in.
    antecedent: tuple[int, Span] | None = None

    @cached_property
    def clauses(self) -> list[Clause]:
        return split_clauses(self.text, self.sentence, self.mentions)

    @cached_property
    def words(self) -> tuple[list[str], dict[Clause, int]]:
        """Of all clauses, in lower case and each ended by ";", with where each clause starts."""
        words: list[str] = []
        starts = {}
        for clause in self.clauses:
            starts[clause] = len(words)
            words += [*(word.text.lower() for word in clause.words), ";"]
        return words, starts

    @cached_property
    def places(self) -> dict[int, Place]:
        """Where each mention's placeholder stands."""
        return {
            mention: Place(clause, index)
            for clause in self.clauses
            for index, word in enumerate(clause.words)
            for mention in (*word.mentions, *word.inner_mentions)
        }


class Pair(NamedTuple):
    """Two mentions of a passage, by their numbers. `a` does not start after `b`, and may be `b`."""

    passage: Passage
    a: int
    b: int

    @property
    def places(self) -> tuple[Place, Place]:
        return self.passage.places[self.a], self.passage.places[self.b]

    @property
    def is_of_one_protein(self) -> bool:
        """Never where a corpus gave the names, since it does not say which are the same."""
        known = self.passage.proteins
        return bool(known) and known[self.a].protein.key == known[self.b].protein.key

    @property
    def quoted(self) -> Span:
        """The sentence, and the one before it where that names a protein of the pair."""
        sentence, antecedent = self.passage.sentence, self.passage.antecedent
        if antecedent and antecedent[0] == self.a:
            return Span(antecedent[1].start, sentence.end)
        return sentence


@dataclass(frozen=True)
class Finding:
    """Why a tier takes a pair for an interaction. `arcs` index the words of `clause`."""

    tier: str
    clause: Clause
    arcs: tuple[Arc, ...]
    claim: Claim = Claim.ASSERTED
    rule: str | None = None
    trigger: Span | None = None
    word_class: str | None = None
    type: str | None = None
    agent: int | None = None  # the mention that acts on the other, where the syntax shows it
    weights: tuple[tuple[Span, float], ...] = ()  # the words that weighed most, strongest first
    is_likely: bool = False  # too unsure for the main queue

    @property
    def finder(self) -> str:
        return self.rule or self.tier


class Judgement(NamedTuple):
    """A rejected pair has no finding; its score still ranks it."""

    score: float = 0.0
    finding: Finding | None = None

    @property
    def is_positive(self) -> bool:
        return self.finding is not None and self.finding.claim is Claim.ASSERTED


class Tier(Protocol):
    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        """One judgement for each pair, scored from 0 to 1."""


@runtime_checkable
class ReconsideringTier(Protocol):
    def reconsider(self, pairs: Sequence[Pair], earlier: Sequence[Judgement]) -> list[Judgement]:
        """It needs all the pairs of their abstracts, and keeps every earlier finding."""


AnyTier = Tier | ReconsideringTier


def judge_in_turn(
    tiers: Iterable[AnyTier], pairs: Sequence[Pair], before_tier: Callable[[], None] = lambda: None
) -> list[Judgement]:
    """Each tier sees the pairs that earlier ones rejected, or that a model found likely."""
    judgements = [Judgement()] * len(pairs)
    for tier in tiers:
        before_tier()
        if isinstance(tier, ReconsideringTier):
            judgements = tier.reconsider(pairs, judgements)
            continue
        rejected = [
            i
            for i, (_, found) in enumerate(judgements)
            if not found or (found.is_likely and not found.rule)
        ]
        for index, new in zip(rejected, tier.judge([pairs[i] for i in rejected]), strict=True):
            if new.finding or (
                not judgements[index].finding and new.score > judgements[index].score
            ):
                judgements[index] = new
    return judgements
