"""Finds where an abstract names an organism."""

import re
from collections.abc import Iterator, Set
from functools import cache
from typing import NamedTuple

from extraction.proteins.organisms import HUMAN, MOUSE, RAT, VAGUE, YEAST, Group, Organism
from extraction.text.spans import Span

# An organism that serves as a test tube, or as the source of a reagent, says nothing.
_HOST_BEFORE = re.compile(
    r"((?<![a-z])(expressed|produced|purified|screen\w*|hybrid \w+|synthesi[sz]ed) (in|from)"
    r"( the)?( yeast)?|anti-?|fetal|two-hybrid [\w ]+ in)"
    r" ?([A-Z](\.|[a-z]+) )?$"
)
_GRAFTED = re.compile(r"(nude |SCID |athymic |immunodeficient |anti-?|xenografts? in )$")
_HOST_AFTER = re.compile(
    r"[ -]((two|2|one|three|tri)[ -]hybrid|(interaction|expression) (trap|system|cloning|screen)"
    r"|system|artificial|reticulocyte|serum|anti|monoclonal|polyclonal|oocytes?|ovary|germ\b"
    r"|xenograft|vector|mediated|display|expressed|lipopoly|LPS|cell expression"
    r"|double minute|sarcoma|thymoma|oncogene)"
)


class Cue(NamedTuple):
    span: Span
    organism: Organism


def find_cues(text: str, words: Set[str], organisms: tuple[Organism, ...]) -> list[Cue]:
    """In order. `words` are those of `text`."""
    return _made_specific(list(_cues(text, words, organisms)))


def _cues(text: str, words: Set[str], organisms: tuple[Organism, ...]) -> Iterator[Cue]:
    """Of "human" and "human papillomavirus", the longer."""
    phrases = _phrases(organisms)
    found = [
        Cue(Span(*match.span()), organism)
        for word in words & phrases.keys()
        for phrase, organism in phrases[word]
        for match in phrase.finditer(text)
        if not text[match.start() - 1 : match.start()].isalnum()
    ]
    end = 0
    for cue in sorted(found, key=lambda cue: (cue.span.start, -cue.span.end)):
        if cue.span.start >= end:
            end = cue.span.end
            if cue.organism == HUMAN or not _is_host(text, cue):
                yield cue


def _is_host(text: str, cue: Cue) -> bool:
    before = max(0, cue.span.start - 40), cue.span.start
    is_rodent = cue.organism in (MOUSE, RAT)
    host = _GRAFTED if is_rodent else _HOST_BEFORE
    return bool(host.search(text, *before) or _HOST_AFTER.match(text, cue.span.end))


def _made_specific(cues: list[Cue]) -> list[Cue]:
    """ "Yeast" means S. pombe where that is named, and "Saccharomyces cerevisiae" counts once."""
    specific = {cue.organism.group: cue.organism for cue in cues[::-1] if cue.organism not in VAGUE}
    specific.setdefault(Group.FUNGUS, YEAST)
    merged: list[Cue] = []
    for span, organism in cues:
        if organism in VAGUE:
            organism = specific.get(organism.group, organism)
        if merged and merged[-1].organism == organism and span.start - merged[-1].span.end < 2:
            span = Span(merged.pop().span.start, span.end)
        merged.append(Cue(span, organism))
    return merged


@cache
def _phrases(organisms: tuple[Organism, ...]) -> dict[str, list[tuple[re.Pattern[str], Organism]]]:
    """By their first word."""
    phrases: dict[str, list[tuple[re.Pattern[str], Organism]]] = {}
    for organism in organisms:
        for phrase in organism.words.split():
            for spelt in {phrase, phrase[0].upper() + phrase[1:]}:
                pattern = re.compile(re.escape(spelt.replace("_", " ")) + r"\b")
                phrases.setdefault(re.split(r"[\W_]", spelt)[0], []).append((pattern, organism))
    return phrases
