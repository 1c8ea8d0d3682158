"""Says which protein a name means, or leaves it as a name where the evidence is poor."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.candidates import Candidates, choose
from extraction.proteins.identity import Protein, unidentified
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.models import GroundingModels
from extraction.proteins.names import Spelt
from extraction.proteins.organisms import Organism
from extraction.proteins.same_protein import unified
from extraction.proteins.setting import Indexing, Setting
from extraction.proteins.species import Owners, likeliest
from extraction.proteins.synonyms import Synonyms, group_synonyms
from extraction.proteins.variants import without_organism
from extraction.text.spans import Span

_CHIEF_NAMES = 15
_PLURAL = re.compile(r"([a-z]{4}(?<!protein)|[A-Z]{3})s$")


class Mention(NamedTuple):
    span: Span
    protein: Protein
    name: str  # as written, but whole: "Smad3" for the "3" of "Smad2/3"
    is_species_stated: bool = False
    is_vague: bool = False  # "cyclins": a name, but no partner that a curator could record

    @property
    def is_several(self) -> bool:
        return self.protein.is_family or (
            not self.protein.is_identified and bool(_PLURAL.search(self.name))
        )


class Named(NamedTuple):
    """A paper whose protein names are known."""

    text: str
    sentences: Sequence[Span]
    names: Sequence[Spelt]
    abbreviations: Sequence[Abbreviation]
    indexing: Indexing = Indexing()


class Reading:
    """A paper's names, in groups that each mean one thing. It has at least one."""

    def __init__(self, paper: Named, lexicon: Lexicon) -> None:
        text, sentences, names, abbreviations, indexing = self.paper = paper
        self.groups = group_synonyms(text, names, abbreviations)
        chief = sorted(self.groups, key=lambda group: -len(group.members))[:_CHIEF_NAMES]
        spellings = [group.names[0] for group in chief]
        self.setting = Setting(text, sentences, spellings, lexicon, indexing)
        self.owners = Owners(self.setting, names)
        self.candidates = Candidates(self.groups, self.setting.words, lexicon)

    def mentions(self, models: GroundingModels) -> list[Mention]:
        chances = self.setting.chances(models.topics, models.paper)
        asked = [(g, one) for g in self.groups for one in self.owners.questions(g.members)]
        questions = [question for _, question in asked]
        options = [self.owners.options(question, chances) for question in questions]
        organisms = likeliest(questions, options, models.species, self.setting)
        found: dict[int, Mention] = {}
        meanings: dict[tuple[int, Organism], Protein | None] = {}
        for (group, question), organism in zip(asked, organisms, strict=True):
            if (which := (group.members[0], organism)) not in meanings:
                meanings[which] = choose(self.candidates.of(group, organism), models.gene)
            protein = meaning = meanings[which]
            if not protein or protein.taxon not in (0, organism.taxon):
                protein = unidentified(without_organism(group.names[0]), organism)
            is_stated = self.owners.is_stated(question, organism)
            for index, (span, name, _) in zip(question.members, question.mentions, strict=True):
                is_vague = _is_vague(name, meaning, group)
                found[index] = Mention(span, protein, name, is_stated, is_vague)
        mentions = [found[index] for index in range(len(found))]
        same = unified(self.paper.text, self.paper.names, [one.protein for one in mentions])
        return [
            one._replace(protein=same[one.protein], is_vague=False) if one.protein in same else one
            for one in mentions
        ]


def _is_vague(name: str, meaning: Protein | None, group: Synonyms) -> bool:
    is_plural = bool(_PLURAL.search(name))
    if meaning:
        return meaning.is_family and is_plural
    # "Nanos" and "Warts" are one fly protein each.
    is_family = group.family_share == 1 and not group.complex_share
    return is_family or (is_plural and not name.istitle())
