"""Says which organism a protein name belongs to, and whether the paper states it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log, log1p
from statistics import fmean
from typing import NamedTuple

from extraction.proteins.identity import name_key
from extraction.proteins.matches import split_prefix
from extraction.proteins.name_cues import Standing, is_established, standing, style
from extraction.proteins.names import Spelt
from extraction.proteins.organism_cues import Cue, Role
from extraction.proteins.organisms import HUMAN, MOUSE, RAT, VAGUE, Group, Organism
from extraction.proteins.ranking import Features, Ranker
from extraction.proteins.setting import Setting, kind_of

_RIGHT_BEFORE = re.compile(r"(-\d+| type \d+| virus| \([\w-]+\))*(-encoded)? ?")
# Up to three words may stand between: "human tumor suppressor p53".
_SHORTLY_BEFORE = re.compile(
    _RIGHT_BEFORE.pattern.removesuffix(" ?")
    + r"( (?!(of|in|to|and|or|by|with|from|for|the|that|as|is|are|was|via|on|at|has|have|host|\w+ed"
    r"|\w+ing|\w{3,}s|virus|cell|model|infection|receptor|coreceptor) )[\w-]+){1,3} ?"
)
_AFTER = re.compile(r"( protein| gene)? (from|of) (the )?([A-Z](\.|[a-z]+) )?")
_FOR_HUMAN = 0.15  # log-odds: where it is close, the usual assumption surprises a curator less
_ALIKE = (HUMAN, MOUSE, RAT)
_UNLIKE = 0.3  # odds below which a name keeps its own mammal
_LEAST_CHANCE, _FOR_DESCRIPTIONS = 0.01, 0.3
_LONG_WORD = re.compile("[a-z]{6,}[ -]")
_OWN, _AS_HUMAN = ([f"{whose} {name}" for name in Standing._fields] for whose in ("own", "human"))


class Beside(NamedTuple):
    """The organism of "mouse Mdm2", "Rad52 from yeast" and "hMSH2"."""

    organism: Organism
    is_sure: bool


class Question(NamedTuple):
    """Mentions of one name that get one organism."""

    members: list[int]
    mentions: list[Spelt]
    name: str
    beside: Beside | None  # each of these mentions
    elsewhere: list[Organism]  # beside the name's other mentions


def likeliest(
    questions: Sequence[Question],
    options: Sequence[Mapping[Organism, Features]],
    ranker: Ranker,
    setting: Setting,
) -> list[Organism]:
    """For each. Mammals' genes share names, so those that nothing sets apart are of one mammal."""
    chances = [_chances(own, ranker, setting) for own in options]
    best = [max(own, key=own.__getitem__) for own in chances]
    alike = [
        number
        for number, question in enumerate(questions)
        if best[number] in _ALIKE and not (question.beside or question.elsewhere)
    ]
    usual = max(_ALIKE, key=lambda one: sum(chances[number].get(one, 0) for number in alike))
    for number in alike:
        if chances[number].get(usual, 0) > _UNLIKE * chances[number][best[number]]:
            best[number] = usual
    return best


def _chances(
    options: Mapping[Organism, Features], ranker: Ranker, setting: Setting
) -> dict[Organism, float]:
    if len(options) == 1:
        return dict.fromkeys(options, 1)
    extra = [_FOR_HUMAN * (one == HUMAN) + setting.hint(one) for one in options]
    return dict(zip(options, ranker.chances([*options.values()], extra).tolist(), strict=True))


class Owners:
    """Asks whose each name is."""

    def __init__(self, setting: Setting, names: Sequence[Spelt]) -> None:
        self._setting, self._names, self._lexicon = setting, names, setting.lexicon
        self._cues = [cue for cue in setting.cues if cue.role is not Role.TOOL]
        self._ends = [cue.span.end for cue in self._cues]
        self._in_sentence = defaultdict(list)
        for cue in self._cues:
            self._in_sentence[setting.sentence_at(cue.span.start)].append(cue)
        self._beside = [self._organism_beside(name) for name in names]
        # Only a paper that compares orthologues tells them apart by spelling: Rad52 and RAD52.
        stated = {
            (name.name, beside.organism)
            for name, beside in zip(names, self._beside, strict=True)
            if beside and name.span.start < setting.abstract_end
        }
        self._styles: dict[Organism, set[str]] = defaultdict(set)
        for name, beside in zip(names, self._beside, strict=True):
            if beside:
                self._styles[beside.organism].add(style(name.name))
        spelt = {(name_key(name), name) for name, _ in stated}
        keys = {key for key, _ in spelt}
        self._compares = len({one for _, one in stated}) > 1 and len(spelt) > len(keys)

    def questions(self, members: Sequence[int]) -> Iterator[Question]:
        """For the mentions of one group of synonyms."""
        beside = {index: self._beside[index] for index in members}
        for index in members:  # "mouse long form (SHORT)"
            if index - 1 in beside and self._names[index].is_in_brackets_after(
                self._names[index - 1], self._setting.text
            ):
                beside[index] = beside[index - 1] = beside[index] or beside[index - 1]
        spellings = {index: self._names[index].name for index in members}
        usual = min(spellings.values(), key=lambda name: (bool(split_prefix(name)[0]), len(name)))
        alike = defaultdict(list)
        for index, name in spellings.items():
            is_apart = self._compares and " " not in name
            alike[name if is_apart else usual, beside[index]].append(index)
        for (name, own), indices in alike.items():
            others = [one.organism for one in beside.values() if one and one != own]
            yield Question(indices, [self._names[i] for i in indices], name, own, others)

    def options(
        self, question: Question, paper: Mapping[Organism, float]
    ) -> dict[Organism, Features]:
        """`paper` has the chances for any of its names."""
        name, beside = question.name, question.beside
        if beside and beside.is_sure:
            return {beside.organism: {}}
        near = [
            self._in_sentence[self._setting.sentence_at(m.span.start)] for m in question.mentions
        ]
        local = [*question.elsewhere, *(cue.organism for cues in near for cue in cues)]
        if len(viruses := self._viruses_with(name)) == 1:
            return {viruses[0]: {}}
        if len(styled := self._styled_alike(name)) == 1 and self._compares and not beside:
            if standing(name, organism := styled.pop(), self._lexicon).known:
                return {organism: {}}
        # That only another organism's table lists "importin alpha" says nothing of the paper.
        is_description = bool(_LONG_WORD.match(name))
        least = _FOR_DESCRIPTIONS if is_description else _LEAST_CHANCE
        likely = (
            o for o, chance in paper.items() if chance > (_LEAST_CHANCE if o in _ALIKE else least)
        )
        own = (one for one in paper if standing(name, one, self._lexicon).known)
        unrivalled = () if is_description or is_established(name, self._lexicon) else own
        possible = (*filter(self._is_open, (*likely, *unrivalled)), *local)
        organisms = [one for one in (HUMAN, *possible) if self._could_own(one, name)]
        if len(organisms := list(dict.fromkeys(organisms))) == 1:
            return {HUMAN: {}}
        spellings = {mention.name for mention in question.mentions}
        shared: Features = {
            **dict.fromkeys(map(style, spellings), 1),
            **dict(zip(_AS_HUMAN, self._standing(spellings, HUMAN), strict=True)),
            "infection": self._setting.is_of_infection,
            "short": len(name) < 3,
            "human named": log1p(self._setting.named[HUMAN]),
            "paper mammal": sum(paper[one] for one in _ALIKE),
            "mentions": log1p(min(len(question.mentions), 10)) / 2,
        }
        return {
            organism: shared
            | kind_of(organism)
            | dict(zip(_OWN, self._standing(spellings, organism), strict=True))
            | self._nearness(question, near, organism)
            | {
                "paper": (chance := paper.get(organism, 0)),
                "paper odds": log(chance + 1e-3) / 3,
                "named": log1p(self._setting.named[organism]),
            }
            for organism in organisms
        }

    def is_stated(self, question: Question, organism: Organism) -> bool:
        """Beside the name; or as the paper's only organism, in the title or in its sentence."""
        if organism in question.elsewhere or (question.beside or (None,))[0] == organism:
            return True
        if self._setting.named.keys() != {organism}:
            return False
        own = {self._setting.sentence_at(mention.span.start) for mention in question.mentions}
        return any(
            self._setting.is_in_title(cue) or self._setting.sentence_at(cue.span.start) in own
            for cue in self._cues
            if cue.organism == organism and cue.role is Role.SUBJECT
        )

    def _viruses_with(self, name: str) -> list[Organism]:
        """Among those named. The host's protein of that name has to be an obscure one."""
        viruses = [one for one in self._setting.named if one.group is Group.VIRUS]
        if not viruses or len(name) < 3 or is_established(name, self._lexicon):
            return []
        own = {one: standing(name, one, self._lexicon) for one in viruses}
        return [one for one in viruses if own[one].known == 1 and own[one].usage]

    def _styled_alike(self, name: str) -> set[Organism]:
        """Those that stand beside names which are spelt in the same way."""
        return {one for one, styles in self._styles.items() if style(name) in styles}

    def _standing(self, spellings: set[str], organism: Organism) -> Iterator[float]:
        own = (standing(name, organism, self._lexicon) for name in spellings)
        return map(max, zip(*own, strict=True))

    def _nearness(self, question: Question, near: list[list[Cue]], organism: Organism) -> Features:
        features: Features = {"prefix": split_prefix(question.name)[0] == organism}
        if not self._cues and not question.elsewhere:
            return features
        before = (bisect_right(self._ends, mention.span.start) for mention in question.mentions)
        last = [self._cues[place - 1].organism for place in before if place]
        is_near = [[cue.organism == organism for cue in cues] for cues in near]
        beside = question.beside and question.beside.organism
        alike = self._styled_alike(question.name)
        return features | {
            "styled alike": organism in alike,
            "styled as another": bool(alike) and organism not in alike,
            "beside": beside == organism,
            "wider beside": bool(beside and beside.taxon == organism.wider),
            "beside elsewhere": fmean([one == organism for one in question.elsewhere] or [0]),
            "another elsewhere": fmean([one != organism for one in question.elsewhere] or [0]),
            "named last": last.count(organism) / len(near),
            "in sentence": sum(map(any, is_near)) / len(near),
            "another in sentence": sum(not all(own) for own in is_near) / len(near),
        }

    def _organism_beside(self, mention: Spelt) -> Beside | None:
        if prefixed := self._by_prefix(mention.name):
            return Beside(prefixed, is_sure=True)
        text, (start, end) = self._setting.text, mention.span
        after = bisect_right(self._ends, start)
        for cue in self._cues[max(0, after - 1) : after + 1]:
            could_own = self._could_own(cue.organism, mention.name, is_beside=True)
            if cue.role is not Role.SUBJECT or not could_own:
                continue
            if cue.span.end <= start:
                is_sure = bool(_RIGHT_BEFORE.fullmatch(text, cue.span.end, start))
                if not is_sure and not _SHORTLY_BEFORE.fullmatch(text, cue.span.end, start):
                    continue
                if text.endswith(("human and ", "human or "), 0, cue.span.start):
                    return Beside(HUMAN, is_sure)
            elif not (is_sure := cue.span.start == start and cue.span.end < end):
                if not _AFTER.fullmatch(text, end, cue.span.start):
                    continue
            return Beside(cue.organism, is_sure and cue.organism not in VAGUE)
        return None

    def _by_prefix(self, name: str) -> Organism | None:
        organism, rest = split_prefix(name)
        if not organism:
            return None
        if organism == HUMAN:
            return HUMAN
        if self._lexicon.listed_senses(name_key(name)) and is_established(name, self._lexicon):
            return None
        is_known = standing(rest, organism, self._lexicon).known
        is_plants = organism.group is Group.PLANT and (is_known or rest[:3].isupper())
        return organism if is_plants or organism in self._setting.named else None

    def _is_open(self, organism: Organism) -> bool:
        """A paper that names rice, and not Arabidopsis, is not about the latter."""
        named = self._setting.named
        if organism in named or organism.group is Group.MAMMAL:
            return True
        return not any(one.group is organism.group and one not in VAGUE for one in named)

    def _could_own(self, organism: Organism, name: str, *, is_beside: bool = False) -> bool:
        """A pathogen does not own its host's proteins, not even in "HIV-1 entry factor CCR5"."""
        is_pathogen = organism.group is Group.VIRUS or (
            organism.can_infect and self._setting.has_host and not is_beside
        )
        if not is_pathogen or len(name) < 3:
            return True
        is_own = standing(name, organism, self._lexicon).known == 1
        if organism.group is Group.VIRUS and organism.swissprot and not is_beside:
            return is_own  # its proteins are few, and the lexicon has them
        return is_own or not is_established(name, self._lexicon)
