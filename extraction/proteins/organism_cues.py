"""Finds where a text names an organism, or one of its cell lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import HUMAN, USUAL_MEMBERS, Group, Organism
from extraction.text.spans import Span
from extraction.text.tokens import distinct_words

# An organism may serve as a test tube, or as the source of a reagent.
_TOOL_BEFORE = re.compile(
    r"((?<![a-z])(expressed|produced|purified|screen\w*|hybrid \w+|synthesi[sz]ed) (in|from)"
    r"( the)?( yeast)?|anti-?|fetal|(two|2)-hybrid [\w ]+ in)"
    r" ?([A-Z](\.|[a-z]+) )?$"
)
_GRAFTED = re.compile(r"(nude |SCID |athymic |immunodeficient |anti-?|xenografts? in |fetal )$")
_TOOL_AFTER = re.compile(
    r"[ -]((two|2|one|three|tri)[ -]hybrid|(interaction|expression) (trap|system|cloning|screen)"
    r"|system|artificial|reticulocyte|serum|anti|monoclonal|polyclonal|oocytes?|ovary|germ\b"
    r"|xenograft|vector|mediated|display|expressed|lipopoly|LPS|cell expression)"
    r"|[ -](double minute|sarcoma|thymoma|oncogene)",  # parts of human genes' names
    re.IGNORECASE,
)


class Role(Enum):
    SUBJECT = auto()
    TOOL = auto()  # "a yeast two-hybrid screen"
    MATERIAL = auto()  # "HeLa cells", "patients"


class Cue(NamedTuple):
    span: Span
    organism: Organism
    role: Role
    is_vague: bool = False  # "yeast", "plants"


class _Phrase(NamedTuple):
    text: str
    organism: Organism
    role: Role


def find_cues(text: str, words: Set[str], lexicon: Lexicon) -> list[Cue]:
    """In order. `words` are those of `text`."""
    return _made_specific(list(_cues(text, words, lexicon)), lexicon)


@lru_cache(maxsize=128)
def words_and_cues(text: str, lexicon: Lexicon) -> tuple[set[str], list[Cue]]:
    """Finding a batch's names and grounding them both ask."""
    return (words := distinct_words(text)), find_cues(text, words, lexicon)


def _cues(text: str, words: Set[str], lexicon: Lexicon) -> Iterator[Cue]:
    """Of "human" and "human papillomavirus", the longer."""
    phrases = _phrases(lexicon)
    found = [
        Cue(span, phrase.organism, phrase.role)
        for word in words & phrases.keys()
        for phrase in phrases[word]
        for span in _places(phrase.text, text)
    ]
    end = 0
    for cue in sorted(found, key=lambda cue: (cue.span.start, -cue.span.end, cue.organism.taxon)):
        if cue.span.start >= end:
            end = cue.span.end
            yield cue._replace(role=Role.TOOL) if _is_tool(text, cue) else cue


def _places(phrase: str, text: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(phrase, end)) >= 0:
        end = start + len(phrase)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield Span(start, end)


def _is_tool(text: str, cue: Cue) -> bool:
    if cue.organism == HUMAN or cue.role is Role.MATERIAL:
        return False
    before = _GRAFTED if cue.organism.group is Group.MAMMAL else _TOOL_BEFORE
    start, end = cue.span
    return bool(before.search(text, max(0, start - 40), start) or _TOOL_AFTER.match(text, end))


def _made_specific(cues: list[Cue], lexicon: Lexicon) -> list[Cue]:
    """ "Yeast" means S. pombe where that is named, and "Saccharomyces cerevisiae" counts once."""
    members: dict[Organism, Organism] = {}
    for cue in sorted(cues, key=lambda cue: cue.role is not Role.SUBJECT):
        wider = cue.organism
        while wider.wider:
            members.setdefault(wider := lexicon.organism(wider.wider), cue.organism)
    merged: list[Cue] = []
    for span, said, role, _ in cues:
        organism = said
        while member := members.get(organism) or USUAL_MEMBERS.get(organism):
            organism = member
        is_vague = said in _wider_ones(lexicon)
        last = merged[-1] if merged else None
        if last and last.organism == organism and span.start - last.span.end < 2:
            if (last.role is Role.MATERIAL) == (role is Role.MATERIAL):
                span, is_vague = Span(merged.pop().span.start, span.end), is_vague and last.is_vague
                role = Role.TOOL if last.role is Role.TOOL else role
        merged.append(Cue(span, organism, role, is_vague))
    return merged


@lru_cache(maxsize=2)
def _wider_ones(lexicon: Lexicon) -> frozenset[Organism]:
    return frozenset(lexicon.organism(one.wider) for one in lexicon.organisms if one.wider)


@lru_cache(maxsize=2)
def _phrases(lexicon: Lexicon) -> dict[str, list[_Phrase]]:
    """By their longest word."""
    phrases = defaultdict(list)
    for organism in set(lexicon.all_organisms.values()):
        for listed, role in ((organism.words, Role.SUBJECT), (organism.material, Role.MATERIAL)):
            for spelt in {
                s for one in listed for s in (one, one[0].upper() + one[1:], _title(one))
            }:
                longest = max(sorted(distinct_words(spelt)), key=len)
                phrases[longest].append(_Phrase(spelt, organism, role))
    return phrases


def _title(phrase: str) -> str:
    """As journals that capitalise their titles write it: "Human Immunodeficiency Virus"."""
    return " ".join(word[0].upper() + word[1:] for word in phrase.split())
