"""Says which organism a protein name belongs to, and whether the abstract states it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from math import log, log1p
from typing import NamedTuple

from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.name_cues import (
    BACTERIAL_SPELLING,
    FAMOUS,
    VIRAL,
    YEAST_SPELLING,
    YEAST_TOOLS,
    human_fame,
    human_senses,
    is_established,
    is_official,
    is_typical,
    organism_of_prefix,
)
from extraction.proteins.organism_cues import find_cues
from extraction.proteins.organisms import (
    ANY_BACTERIUM,
    ANY_VIRUS,
    HUMAN,
    MOUSE,
    YEAST,
    Group,
    Organism,
)
from extraction.proteins.scoring import Scorer, Signs
from extraction.text.spans import Span

_HINTS = {
    "human hints": "patient patients women children subjects individuals clinical families cohort "
    "HeLa HEK HEK293 293T Jurkat MCF U2OS HepG2 K562 HL A549 HUVEC HUVECs polymorphism syndrome",
    "mammal hints": "mammal mammals mammalian cancer cancers carcinoma tumor tumors tumour "
    "leukemia fibroblasts lymphocytes macrophages platelets COS CHO",
    "animal hints": "knockout KO null deficient transgenic embryos embryonic ablation deletion Cre "
    "C57BL 3T3 MEFs RAW264 PC12 littermates animals injection",
    "cloning hints": "cDNA cloned cloning homolog homologue ortholog orthologue identity "
    "chromosome",
}
_HINT_WORDS = {hint: frozenset(words.split()) for hint, words in _HINTS.items()}
# Up to three words may stand between: "human tumor suppressor p53", "HIV-1 Tat".
_OWNS_NEXT = re.compile(
    r"(-\d+| type \d+| virus| \([\w-]+\))*(-encoded)?"
    r"( (?!(of|in|to|and|or|by|with|from|for|the|that|as|is|are|was|via|on|at|has|have|host|\w+ed"
    r"|\w+ing|\w{3,}s|virus|cell|model|infection|receptor|coreceptor) )[\w-]+){0,3} ?"
)
_OWNS_PREVIOUS = re.compile(r"( protein| gene)? (from|of) (the )?([A-Z](\.|[a-z]+) )?")


class Species(NamedTuple):
    organism: Organism
    is_stated: bool = False


class Doubt(NamedTuple):
    """A name that could be a human protein or `other`'s."""

    other: Organism
    signs: Signs

    def settled(self, scorer: Scorer) -> Species:
        # A mouse protein taken for the human one is nearly right; a yeast's is plainly wrong.
        caution = 0 if self.other.group is Group.MAMMAL else log(2)
        return Species(self.other if scorer.score(self.signs) + caution > 0 else HUMAN)


class Setting:
    """The organisms of one abstract."""

    def __init__(self, text: str, words: Set[str], names: Sequence[str], lexicon: Lexicon) -> None:
        self._text, self._lexicon = text, lexicon
        self._cues = find_cues(text, words, lexicon.organisms)
        self._ends = [cue.span.end for cue in self._cues]
        self.named = Counter(cue.organism for cue in self._cues)
        self._only = next(iter(self.named)) if len(self.named) == 1 else None
        self.named.update({implied for name in set(names) if (implied := self._implied_by(name))})
        self._hints = {hint: len(words & own) for hint, own in _HINT_WORDS.items()}

    def beside(self, span: Span, name: str) -> Organism | None:
        """The organism of "mouse Mdm2", "Rad52 from yeast" and "hMSH2"."""
        if prefixed := self._by_prefix(name):
            return prefixed
        after = bisect_right(self._ends, span.start)
        for cue in self._cues[max(0, after - 1) : after + 1]:
            if cue.span.end <= span.start:
                owns = bool(_OWNS_NEXT.fullmatch(self._text, cue.span.end, span.start))
                if owns and self._text.endswith(("human and ", "human or "), 0, cue.span.start):
                    return HUMAN
            elif cue.span.start == span.start:
                owns = cue.span.end < span.end
            else:
                owns = bool(_OWNS_PREVIOUS.fullmatch(self._text, span.end, cue.span.start))
            if owns and self._could_own(cue.organism, name_key(name)):
                return cue.organism
        return None

    def elsewhere(self, name: str, beside: Mapping[int, Organism | None]) -> Species | Doubt:
        """For a name that stands alone. `beside` holds each of its mentions, by offset."""
        stated = [*filter(None, beside.values())]
        found = self._beyond_doubt(name, stated) or self._by_the_abstract(name, beside)
        if isinstance(found, Doubt):
            return found
        return Species(found, is_stated=found == self._only or found in stated)

    def _by_the_abstract(
        self, name: str, beside: Mapping[int, Organism | None]
    ) -> Organism | Doubt:
        others = [one for one, _ in self.named.most_common() if self._could_claim(one, name)]
        if not others:
            return HUMAN
        other = max(
            others, key=lambda one: (one in beside.values(), is_typical(name, one, self._lexicon))
        )
        if self._could_be_human(name, other):
            return Doubt(other, self._signs(name, beside, other))
        return other

    def _could_claim(self, organism: Organism, name: str) -> bool:
        """Most proteins in a paper on a virus are its host's, and some in one on a bacterium."""
        if organism.group is Group.BACTERIUM and not is_typical(name, organism, self._lexicon):
            return human_fame(name, self._lexicon) < FAMOUS or bool(
                BACTERIAL_SPELLING.fullmatch(name)
            )
        return organism != HUMAN and organism.group is not Group.VIRUS

    def _could_be_human(self, name: str, other: Organism) -> bool:
        if HUMAN in self.named or self._hints["human hints"]:
            return True
        if other.group is Group.OTHER and human_fame(name, self._lexicon) >= FAMOUS:
            return True
        return other.group is not Group.MAMMAL and bool(self._hints["mammal hints"])

    def _beyond_doubt(self, name: str, stated: list[Organism]) -> Organism | None:
        if stated and all(one.group not in (Group.MAMMAL, Group.VERTEBRATE) for one in stated):
            return stated[0]
        key, virus = name_key(name), self._of(Group.VIRUS)
        if VIRAL.fullmatch(key) and (
            virus or not name.isupper() or not is_official(key, self._lexicon)
        ):
            return virus or ANY_VIRUS
        if is_established(key, self._lexicon):
            return None
        if virus and self._lexicon.is_symbol_in(Group.VIRUS, key):
            return virus
        if (YEAST_SPELLING.fullmatch(name) or key in YEAST_TOOLS) and HUMAN not in stated:
            return self._of(Group.FUNGUS) or YEAST
        if BACTERIAL_SPELLING.fullmatch(name) and HUMAN not in stated:
            if bacterium := self._of(Group.BACTERIUM):
                return bacterium
            if self._lexicon.is_symbol_in(Group.BACTERIUM, key) and not self.named:
                return None if self._hints["mammal hints"] else ANY_BACTERIUM
        return None

    def _signs(self, name: str, beside: Mapping[int, Organism | None], other: Organism) -> Signs:
        """Signs that the name is `other`'s. A mammal's genes have human names; a yeast's seldom."""
        firsts = [cue for cue in self._cues[:1] if cue.span.start < 200]
        senses = human_senses(name, self._lexicon)
        stated = list(beside.values())
        last_named = [
            self._cues[before - 1].organism
            for offset in beside
            if (before := bisect_right(self._ends, offset))
        ]
        signs: Signs = {
            "": 1,
            "named": log1p(self.named[other]),
            "humans named": log1p(self.named[HUMAN]),
            "humans not named": HUMAN not in self.named,
            "named early": any(cue.organism == other for cue in firsts),
            "humans named early": any(cue.organism == HUMAN for cue in firsts),
            **{hint: log1p(count) for hint, count in self._hints.items()},
            "named last": last_named.count(other) / len(beside),
            "humans named last": last_named.count(HUMAN) / len(beside),
            "stated elsewhere": other in stated,
            "stated first": stated[0] == other,
            "stated as human": HUMAN in stated,
            "capitals": name.isupper(),
            "one capital": name[0].isupper() and name[1:].islower() and " " not in name,
            "typical": is_typical(name, other, self._lexicon),
            "human name": bool(senses),
            "human symbol": any(name == sense.protein.symbol for sense in senses),
            "fame": log1p(human_fame(name, self._lexicon)) / 3,
        }
        kind = "mammal" if other.group is Group.MAMMAL else "other"
        return {f"{kind} {sign}".strip(): value for sign, value in signs.items()}

    def _implied_by(self, name: str) -> Organism | None:
        """ "AtMPK6" and "Ste20p" say what an abstract is about, even if it does not."""
        if YEAST_SPELLING.fullmatch(name) and not self._lexicon.senses(name_key(name)):
            return None if self._of(Group.FUNGUS) else YEAST
        prefixed = self._by_prefix(name)
        return prefixed if prefixed and prefixed.group is Group.PLANT else None

    def _by_prefix(self, name: str) -> Organism | None:
        organism, key = organism_of_prefix(name), name_key(name)
        if not organism or is_official(key, self._lexicon):
            return None
        if organism == HUMAN:
            return HUMAN
        if is_established(key, self._lexicon) or (self._lexicon.senses(key) and organism != MOUSE):
            return None
        return organism if organism in self.named or organism.group is Group.PLANT else None

    def _could_own(self, organism: Organism, key: str) -> bool:
        """Not so in "HIV-1 entry factor CCR5", nor in "human retrovirus Tax"."""
        is_hosts = len(key) > 2 and is_established(key, self._lexicon)
        is_viral = bool(VIRAL.fullmatch(key))
        if organism.group is Group.VIRUS:
            return is_viral or not is_hosts
        return not (is_viral and self._of(Group.VIRUS))

    def _of(self, group: Group) -> Organism | None:
        return next((one for one, _ in self.named.most_common() if one.group is group), None)
