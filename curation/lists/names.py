"""Which protein a name on a list means. With no sentence around it, a doubtful one is left open."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from curation.queries.identifiers import proteins_identified_by
from extraction.proteins.genes import Source
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Lexicon, Sense
from extraction.proteins.lookup import orthologues
from extraction.proteins.matches import matches
from extraction.proteins.organisms import HUMAN, Organism
from extraction.proteins.variants import WHOLE_NAME

_CLEARLY_MORE = 4  # times as often as the next meaning
_NO_ACCIDENT = 3  # abstracts
_ENTRY_NAME = re.compile(r"(?<=\w)_(?:HUMAN|MOUSE|RAT|YEAST|SCHPO|DROME|CAEEL|ARATH|DANRE|ECOLI)$")
# What a spreadsheet makes of SEPT2, MARCH5, OCT4 and DEC1.
_DATE = re.compile(r"(?i)0?([1-9]\d?)[-. /]+(sep|mar|oct|dec)\w*|(sep|mar|oct|dec)[-. /]+0?(\d\d?)")
_WAS = {"sep": ("SEPT",), "mar": ("MARCH", "MARC"), "oct": ("OCT",), "dec": ("DEC",)}


class Meaning(NamedTuple):
    """There are several proteins only where genes share an accession, or the name is in doubt."""

    proteins: tuple[Protein, ...] = ()
    is_exact: bool = False  # a symbol or an identifier
    is_doubtful: bool = False


class Names:
    def __init__(self, lexicon: Lexicon, organism: Organism) -> None:
        self._lexicon, self._organism = lexicon, organism
        self.meaning = cache(self._meaning)

    def _meaning(self, name: str) -> Meaning:
        """An identifier means its protein in whichever organism."""
        if found := self._lexicon.with_symbol(name, self._organism.taxon):
            return Meaning(tuple(found), is_exact=True, is_doubtful=len(found) > 1)
        identified = proteins_identified_by(self._lexicon, name)
        if found := [one for one in identified if self._lexicon.protein(one.key)]:
            return Meaning(tuple(found), is_exact=True)
        if date := _DATE.fullmatch(name):
            spellings = (was + (date[1] or date[4]) for was in _WAS[(date[2] or date[3]).lower()])
            return _one_of(protein for one in spellings for protein in self.meaning(one).proteins)
        name = _ENTRY_NAME.sub("", name)
        found = self._named(name, self._organism)
        if not found and self._organism.is_vertebrate and self._organism != HUMAN:
            human = self._named(name, HUMAN)
            found = [
                kin
                for one in human
                for kin in (
                    [one] if one.is_family else orthologues(self._lexicon, one, self._organism)
                )
            ]
        return _one_of(found)

    def rival_of(self, protein: Protein) -> Protein | None:
        """Another gene that abstracts mean as often by its symbol, as they mean STK4 by MST1."""
        senses = self._lexicon.senses(name_key(protein.symbol))
        uses = {one.key: one.usage + one.curated for one in senses if one.taxon == protein.taxon}
        least = max(uses.pop(protein.key, 0), _NO_ACCIDENT)
        key = max(uses, key=uses.__getitem__, default="")
        return self._lexicon.protein(key) if uses.get(key, 0) >= least else None

    def _named(self, name: str, organism: Organism) -> list[Protein]:
        whole = (one for one in matches(name, organism, self._lexicon) if one.variant in WHOLE_NAME)
        senses = [sense for match in whole for sense in match.senses if sense.key]
        return self._lexicon.meant(_likeliest(senses))


def _likeliest(senses: list[Sense]) -> list[Sense]:
    """A symbol, FamPlex's reading, what abstracts clearly mean, or else a former symbol."""
    for source in (Source.SYMBOL, Source.FAMILY_SYMBOL | Source.FAMPLEX):
        if len(stated := [one for one in senses if one.sources & source]) == 1:
            return stated
    by_use = sorted(senses, key=lambda one: -one.usage)
    is_clear = len(by_use) > 1 and by_use[0].usage >= _CLEARLY_MORE * max(by_use[1].usage, 1)
    former = [one for one in senses if one.sources & Source.PREVIOUS]
    return by_use[:1] if is_clear else former if len(former) == 1 else by_use


def _one_of(proteins: Iterable[Protein]) -> Meaning:
    found = tuple(dict.fromkeys(proteins))
    return Meaning(found, is_doubtful=len(found) > 1)
