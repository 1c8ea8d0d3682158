"""Says which protein a name means, or leaves it as a name where the evidence is poor."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.candidates import Synonyms, candidates, choose
from extraction.proteins.identity import Protein, name_key, unidentified
from extraction.proteins.lexicon import Lexicon, Source
from extraction.proteins.names import Spelt
from extraction.proteins.organisms import HUMAN, Group, Organism
from extraction.proteins.scoring import Scorer, Scorers
from extraction.proteins.species import Doubt, Setting, Species
from extraction.proteins.variants import variants, without_organism
from extraction.text.spans import Span
from extraction.text.tokens import distinct_words

_GOES_ON = re.compile(
    r"(\)| \([^()]{1,12}\)|/[\w/-]+)?[ -](receptors?|ligands?|like|family|related|homolog\w*|type"
    r"|binding protein|associated|interacting|domains?|homology|subfamily|superfamily)\b"
)
_PLURAL = re.compile(r"([a-z]{4}(?<!protein)|[A-Z]{3})s$")


class Mention(NamedTuple):
    span: Span
    protein: Protein
    name: str  # as written, but whole: "Smad3" for the "3" of "Smad2/3"
    is_species_stated: bool = False
    is_vague: bool = False  # "cyclins": a name, but no partner that a curator could record

    @property
    def is_several(self) -> bool:
        return self.protein.is_family or bool(_PLURAL.search(self.name))


class Reading:
    """An abstract's names, in groups that each mean one thing."""

    def __init__(
        self,
        text: str,
        names: Sequence[Spelt],
        abbreviations: Sequence[Abbreviation],
        lexicon: Lexicon,
    ) -> None:
        words = distinct_words(text)
        self.names, self._lexicon = names, lexicon
        self.members, self.groups = _grouped(text, names, abbreviations)
        self.candidates = candidates(self.groups, words, lexicon)
        setting = Setting(text, words, [one.name for one in names], lexicon)
        self.species = [_species(setting, [names[i] for i in own]) for own in self.members]
        self._text = text

    def mentions(self, scorers: Scorers) -> list[Mention]:
        found: dict[int, Mention] = {}
        for number, members in enumerate(self.members):
            human = choose(self.candidates[number], scorers.gene)
            for index, species in zip(members, self._settled(number, scorers.species), strict=True):
                protein = self._in_organism(human, self.groups[number], species.organism)
                span, name, _ = self.names[index]
                is_vague = _is_vague(name, human, self.groups[number])
                found[index] = Mention(span, protein, name, species.is_stated, is_vague)
        return _with_aliases(self._text, [found[index] for index in range(len(found))])

    def _settled(self, group: int, scorer: Scorer) -> list[Species]:
        """The two sides of "mouse long form (SHORT)" are of one organism."""
        species = [s.settled(scorer) if isinstance(s, Doubt) else s for s in self.species[group]]
        for place, (before, index) in enumerate(pairwise(self.members[group]), 1):
            if _is_in_brackets_after(self._text, self.names[before].span, self.names[index].span):
                agreed = max(species[place], species[place - 1], key=lambda one: one.is_stated)
                species[place - 1 : place + 1] = agreed, agreed
        return species

    def _in_organism(self, human: Protein | None, group: Synonyms, organism: Organism) -> Protein:
        if organism == HUMAN:
            return human or unidentified(without_organism(group.names[0]))
        if listed := _in_loaded_table(group, organism, self._lexicon):
            return listed
        if human and human.is_family and organism.group in (Group.MAMMAL, Group.VERTEBRATE):
            return human
        orthologue = human and self._lexicon.orthologue(human, organism.taxon)
        return orthologue or unidentified(without_organism(group.names[0]), organism)


def _is_vague(name: str, meaning: Protein | None, group: Synonyms) -> bool:
    is_plural = bool(_PLURAL.search(name))
    if meaning:
        return meaning.is_family and is_plural
    # "Nanos" and "Warts" are one fly protein each.
    return group.family_share == 1 or (is_plural and not name.istitle())


def _species(setting: Setting, names: list[Spelt]) -> list[Species | Doubt]:
    """Of one group. "Rad52" and "RAD52" may differ; a long form goes with its abbreviation."""
    shortest = min((one.name for one in names), key=len)
    spellings = [shortest if " " in one.name else one.name for one in names]
    beside = [setting.beside(one.span, one.name) for one in names]
    stated: dict[str, dict[int, Organism | None]] = defaultdict(dict)
    for spelling, name, organism in zip(spellings, names, beside, strict=True):
        stated[spelling][name.span.start] = organism
    usual = {spelling: setting.elsewhere(spelling, own) for spelling, own in stated.items()}
    return [
        Species(organism, is_stated=True) if organism else usual[spelling]
        for spelling, organism in zip(spellings, beside, strict=True)
    ]


def _grouped(
    text: str, names: Sequence[Spelt], abbreviations: Sequence[Abbreviation]
) -> tuple[list[list[int]], list[Synonyms]]:
    """Spellings of one name, and a long form with its abbreviation, which then names the group."""
    keys = {name.span: name_key(name.name) for name in names}
    by_end = {span.end: key for span, key in reversed(keys.items())}
    short_of: dict[str, str] = {}
    definitions: dict[str, str] = {}
    for long, short in abbreviations:
        if short in keys and keys[short] not in short_of:
            definitions.setdefault(keys[short], long.of(text))
            if long.end in by_end and by_end[long.end] not in definitions:
                short_of[by_end[long.end]] = keys[short]
    members = defaultdict(list)
    for index, name in enumerate(names):
        members[short_of.get(keys[name.span], keys[name.span])].append(index)
    groups = []
    # The inner name of "insulin receptor" is there to be a partner.
    longest = {name.span.start: name.span for name in names}
    outer = [longest[name.span.start] for name in names]
    for key, indices in members.items():
        spellings = dict.fromkeys(names[index].name for index in indices)
        families = fmean(names[index].is_family for index in indices)
        ordered = sorted(spellings, key=lambda spelling: name_key(spelling) != key)
        modifiers = fmean(bool(_GOES_ON.match(text, outer[index].end)) for index in indices)
        groups.append(
            Synonyms(ordered, definitions.get(key, ""), families, modifiers, len(indices))
        )
    return list(members.values()), groups


def _in_loaded_table(group: Synonyms, organism: Organism, lexicon: Lexicon) -> Protein | None:
    """A table gives no usage to rank by, so only a symbol or an unrivalled name counts."""
    for name in group.names:
        for _, key in variants(name):
            if senses := lexicon.senses(key, organism.taxon):
                best = [one for one in senses if one.sources & Source.SYMBOL] or senses
                return best[0].protein if len(best) == 1 else None
    return None


def _with_aliases(text: str, mentions: list[Mention]) -> list[Mention]:
    """An alias that the lexicon lacks still means the name before it: "MDM2 (Hdm2a)"."""
    meanings = {
        mention.protein: before.protein
        for before, mention in pairwise(mentions)
        if before.protein.is_identified
        and not mention.protein.is_identified
        and _is_in_brackets_after(text, before.span, mention.span)
        and before.protein.taxon in (0, mention.protein.taxon)
    }
    return [one._replace(protein=meanings.get(one.protein, one.protein)) for one in mentions]


def _is_in_brackets_after(text: str, before: Span, span: Span) -> bool:
    return text[before.end : span.start].strip() == "(" and text.startswith(")", span.end)
