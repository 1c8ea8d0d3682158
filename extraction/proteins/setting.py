"""Which organisms a paper is about: by those that it names, its proteins, topic and record."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from math import exp, log1p
from typing import NamedTuple

from extraction.proteins.lexicon import Lexicon
from extraction.proteins.matches import all_matches, split_prefix
from extraction.proteins.name_cues import Standing, is_established, standing, style
from extraction.proteins.organism_cues import Cue, Role, find_cues, words_and_cues
from extraction.proteins.organism_topics import MODEL_ORGANISMS, OrganismTopics, model_for
from extraction.proteins.organisms import BY_TAXON, HUMAN, Group, Organism
from extraction.proteins.ranking import Features, Ranker
from extraction.text.spans import Span
from extraction.text.tokens import distinct_words

INFECTION = re.compile(r"infect|\bhosts?\b|pathogen|virulen|disease|immune|macrophage")
# No labelled corpus has MeSH headings, journals or articles, so these log-odds are set by hand.
_INDEXED, _JOURNAL, _BODY = 2.0, 1.0, 3.0


class Indexing(NamedTuple):
    """What a paper's record says of it."""

    journal: str = ""
    mesh: Sequence[str] = ()
    body_start: int | None = None


class Setting:
    def __init__(
        self,
        text: str,
        sentences: Sequence[Span],
        names: Sequence[str],
        lexicon: Lexicon,
        indexing: Indexing,
    ) -> None:
        """`names` has one spelling for each of its chief proteins."""
        # The models learnt from abstracts, and an article's body names many organisms in passing.
        self.abstract_end = indexing.body_start or len(text)
        self.text, self.lexicon = text, lexicon
        self.words, self.cues = words_and_cues(text, lexicon)
        self._has_body = self.abstract_end < len(text)
        self._starts, self._names = [one.start for one in sentences], names
        self._early = [cue for cue in self.cues if cue.span.start < self.abstract_end]
        later = self.cues[len(self._early) :]
        self._in_body = Counter(cue.organism for cue in later if cue.role is not Role.TOOL)
        self.named = Counter(cue.organism for cue in self._early if cue.role is Role.SUBJECT)
        self.is_of_infection = bool(INFECTION.search(text, 0, self.abstract_end))
        mammals = any(cue.organism.group is Group.MAMMAL for cue in self._early)
        self.has_host = self.is_of_infection or mammals
        self._indexed = _indexed_organisms(indexing.mesh, lexicon)
        self._journal = distinct_words(indexing.journal.title())
        self._prefixed = Counter(
            owner
            for name in names
            if (owner := split_prefix(name)[0]) and not is_established(name, lexicon)
        )
        early = [cue.organism for cue in self._early] + [o for o, _ in self._in_body.most_common(3)]
        self.organisms = list(
            dict.fromkeys([*MODEL_ORGANISMS, *early, *self._indexed, *self._implied()])
        )

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def is_in_title(self, cue: Cue) -> bool:
        return self._starts[0] == 0 and self.sentence_at(cue.span.start) == 0

    def chances(self, topics: OrganismTopics, ranker: Ranker) -> dict[Organism, float]:
        """For each organism, that a name in the paper is of it."""
        chances = ranker.chances(self.features(topics), [*map(self.hint, self.organisms)])
        return dict(zip(self.organisms, chances.tolist(), strict=True))

    def hint(self, organism: Organism) -> float:
        """Log-odds from beyond the abstract. They count for the paper, and again for each name."""
        return (
            _INDEXED * (organism in self._indexed)
            + _JOURNAL * (not self._journal.isdisjoint(organism.journals))
            + _BODY * self._in_body[organism] / (self._in_body.total() + 3)
        )

    def features(self, topics: OrganismTopics) -> list[Features]:
        """Of each of `organisms`."""
        words = distinct_words(self.text[: self.abstract_end]) if self._has_body else self.words
        topical = topics.of_words(words)
        shared: Features = {
            name: count / len(self._names)
            for name, count in Counter(map(style, self._names)).items()
        }
        shared |= {
            "infection": self.is_of_infection,
            "nothing named": not self.named,
            "names": log1p(len(self._names)) / 2,
            "human topic": max(topical[HUMAN].log_chance, -8) / 4,
        }
        are_human = [standing(name, HUMAN, self.lexicon).known for name in self._names]
        standings = {one: self._standing(one, are_human) for one in self.organisms}
        best = [max(column) for column in zip(*standings.values(), strict=True)]
        shared |= {f"best {name}": value for name, value in zip(_OF_NAMES, best, strict=True)}
        options = []
        for organism in self.organisms:
            features = shared | kind_of(organism) | self._naming(organism)
            features.update(zip(_OF_NAMES, standings[organism], strict=True))
            if model := model_for(organism):
                log_chance, telling = topical[model]
                features |= {"topic": max(log_chance, -8) / 4, "topic chance": exp(log_chance)}
                if model.group is not Group.MAMMAL:
                    features["telling words"] = 2 * telling
                    features["telling unnamed"] = 2 * telling * (not self.named)
            options.append(features)
        return options

    def _implied(self) -> list[Organism]:
        """ "OsMPK6" is of rice, and "Vif" of a virus that the paper need not name."""
        taxa = (
            taxon
            for name in self._names
            for taxon, found in all_matches(name, self.lexicon).items()
            if BY_TAXON.get(taxon, HUMAN).group is Group.VIRUS
            and any(sense.usage > 1 for sense in found[0].senses)
        )
        plants = (one for one in self._prefixed if one.group is Group.PLANT)
        return [*plants, *(BY_TAXON[taxon] for taxon in taxa)]

    def _standing(self, organism: Organism, are_human: list[float]) -> list[float]:
        """The mean of the names', and how many of them are not human names as well."""
        own = [standing(name, organism, self.lexicon) for name in self._names]
        both = zip(own, are_human, strict=True)
        exclusive = sum(one.known and not is_human for one, is_human in both)
        means = [sum(column) / len(own) for column in zip(*own, strict=True)]
        return [*means, exclusive / len(own)]

    def _naming(self, organism: Organism) -> Features:
        features: Features = {
            "prefixed": log1p(self._prefixed[organism]),
            "others named": log1p(self.named.total() - self.named[organism]),
        }
        if not self._early:
            return features
        kin = [one for one in self.named if one != organism and one.group is organism.group]
        features["wider named"] = any(one.taxon == organism.wider for one in kin)
        features["kin named"] = any(one.taxon != organism.wider for one in kin)
        if own := [cue for cue in self._early if cue.organism == organism]:
            for role, count in Counter(cue.role for cue in own).items():
                features[f"as {role.name.lower()}"] = log1p(count)
            meant = [cue for cue in own if cue.role is not Role.TOOL]
            later = [cue for cue in meant if not self.is_in_title(cue)]
            opening = self._starts[0] == 0
            features |= {
                "share of naming": self.named[organism] / max(self.named.total(), 1),
                "only vaguely": all(cue.is_vague for cue in own),
                "in title": len(later) < len(meant),
                "after opening": any(self.sentence_at(c.span.start) > opening for c in later),
                "named last": self._early[-1].organism == organism,
            }
        return features


_OF_NAMES = [f"names {field}" for field in (*Standing._fields, "exclusive")]


def kind_of(organism: Organism) -> Features:
    model = organism.name if model_for(organism) == organism else "no model"
    return {f"is {model}": 1, f"group {organism.group}": 1}


def _indexed_organisms(mesh: Sequence[str], lexicon: Lexicon) -> dict[Organism, None]:
    """From such headings as "Mice, Knockout" and "Saccharomyces cerevisiae Proteins"."""
    text = "; ".join(mesh)
    cues = find_cues(text, distinct_words(text), lexicon)
    return dict.fromkeys(cue.organism for cue in cues if cue.role is Role.SUBJECT)
