"""Formatted text as plain text, in which a superscript never fuses with a name into another."""

import html
import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from extraction.text.roles import LIGASE
from extraction.text.spelling import SUBSTITUTION

_ENTITY = re.compile(r"&#?\w{2,8};")
_INLINE_TAG = re.compile(r"(?i)</?(jats:)?(i|b|u|em|strong|italic|bold|sub|inf)>")
_SUPERSCRIPT_TAG = re.compile(r"(?i)<(/?)(?:jats:)?sup>")
_BLOCK_TAG = re.compile(r"(?i)</?(jats:)?(p|br ?/?|h[1-6]|sec|title)>")
_HEADING_END = re.compile(r"(?i):?</(h[1-6]|jats:title)>")

_NUMBERS = re.compile(r"[0-9]+(?: ?[,–-] ?[0-9]+)*")
_SIGNS = re.compile(r"[\W0-9]*|st|nd|rd|th|TM")  # charges, genotypes, ordinals and trade marks
_RESIDUES = "Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val"
_NUMBERED = re.compile(
    rf"(?<![\w-])(?:[a-z]{{1,2}}|[RINOSTYχδηΔ])$|[0-9]c?m$|(?i:\b(?:{_RESIDUES}))$"
)  # "m2", "N6" and "Ser9"
_NAMED_BY_WEIGHT = re.compile(r"\b[gp]?[pP][0-9]+$")  # "p27" and "Kip1" are one name
_VARIANT = re.compile(rf"{SUBSTITUTION}|p?(?:{_RESIDUES}|[STY])-?[0-9]|Δ|(?i:wt|mut|null|fl|ko\b)")
_LIGASE = re.compile(rf"\b(?:{LIGASE})$")
_ONE_WORD = re.compile(r"\b(?:\w|PrP|3CL|PL|[A-Z][a-z](?=$))$")  # "Mpro", "PrPSc" and "FeIII"


def has_markup(text: str) -> bool:
    return "<" in text and any(
        tag.search(text) for tag in (_INLINE_TAG, _SUPERSCRIPT_TAG, _BLOCK_TAG)
    )


def without_markup(text: str) -> str:
    """One line, without the HTML tags and entities that some databases leave in."""
    if "</" in text:  # a "<b>" that nothing closes is the author's own
        text = _HEADING_END.sub(": ", _INLINE_TAG.sub("", text))
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        first, *rest = _SUPERSCRIPT_TAG.split(text)
        later = zip(rest[1::2], (not slash for slash in rest[::2]), strict=True)
        text = joined_runs([(first, False), *later])
    return " ".join(text.split())


def joined_runs(runs: Iterable[tuple[str, bool]]) -> str:
    """Each run of text comes with whether it is raised."""
    parts = [""]
    for is_raised, same in groupby((run for run in runs if run[0]), itemgetter(1)):
        text = "".join(run for run, _ in same)
        if is_raised:
            parts[-1] = _with_superscript(parts[-1], text)
        else:
            parts.append(text)
    return "".join(parts)


def _with_superscript(text: str, raised: str) -> str:
    """In brackets, as PubMed's text formats have it, unless the two make one word."""
    end, word, gap = text[-12:], raised.strip(), " " * raised[-1].isspace()
    if _NUMBERS.fullmatch(word) and re.search(r"[\w)][.,;:]$", end):  # a reference
        return f"{text[:-1]}({word}){text[-1]}{gap}"
    if not end[-1:].isalnum() or raised[0].isspace():
        return text + raised
    if _NUMBERS.fullmatch(word):
        is_one_word = word.isdecimal() and _NUMBERED.search(end)
    elif _VARIANT.match(word):
        is_one_word = None
    elif _LIGASE.search(end) and word[0].isalpha() and "/+" not in word:
        return f"{text} {raised}"  # its adaptor is a protein of its own, not another name for it
    else:
        is_one_word = (
            _SIGNS.fullmatch(word) or _NAMED_BY_WEIGHT.search(end) or _ONE_WORD.search(end)
        )
    return text + raised if is_one_word else f"{text}({word}){gap}"
