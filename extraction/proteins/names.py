"""Corrects the tagger, which sees one sentence at a time, from the abstract as a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.compounds import take_apart
from extraction.proteins.constructs import Tags
from extraction.proteins.definitions import agreeing_with_definitions, reads_as_protein
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lookalikes import (
    can_be_partner,
    is_called_protein,
    is_label,
    is_something_else,
    is_specific,
)
from extraction.proteins.matches import all_matches
from extraction.proteins.organisms import HUMAN
from extraction.proteins.tags import Name
from extraction.text.roles import LIGASE, ROLE_BEFORE_BRACKET
from extraction.text.spans import Span
from extraction.text.spelling import SUBSTITUTION

_LOOKS_LIKE_SYMBOL = re.compile(r"[A-Za-z].*[A-Z0-9]")
# The training corpora take "PCNA-binding domain" for a domain, with no protein in it.
_BOUND_SYMBOL = re.compile(r"\b([A-Z][A-Z0-9]{3,9}|[A-Z]{2}\d)[- ](?:binding|interacting)\b")
_GLUED = re.compile(r"[/-]\w{1,2}\b")
_MARKED_HISTONE = re.compile(r"H(?<!\wH)(?:[34]|2[AB])K\d{1,3}(?:me\d|ac|ub)\b")
_MUTANT = re.compile(rf"\b(([A-Z][A-Za-z\d]{{2,6}}?){SUBSTITUTION})\b")  # "BRAFV600E"
_LIGASE_OF = re.compile(rf"(?!C[Uu]|APC[ (])(?:{LIGASE})[ (]")  # a cullin and APC are proteins
_HYPHENATED = re.compile(r"-\w+")


class Spelt(NamedTuple):
    span: Span
    name: str  # whole, where the text leaves out a part
    is_family: bool

    def is_in_brackets_after(self, before: "Spelt", text: str) -> bool:
        between = text[before.span.end : self.span.start]
        return between.strip() == "(" and text.startswith(")", self.span.end)


def settle_names(
    text: str,
    tagged: Sequence[Name],
    abbreviations: Sequence[Abbreviation],
    lexicon: Lexicon,
) -> list[Spelt]:
    """The names of proteins, in order. Only an inner name for R7 overlaps another."""
    tagged = [name._replace(span=_whole(text, name.span, lexicon)) for name in tagged]
    spans = [name.span for name in tagged if is_specific(name, text, lexicon)]
    spans = agreeing_with_definitions(text, _lengthened(text, spans), abbreviations, lexicon)
    others = {span.of(text) for span in spans if is_something_else(text, span, lexicon)}
    spans = [s for s in spans if s.of(text) not in others and can_be_partner(s.of(text), lexicon)]
    defined = {
        short.of(text) for long, short in abbreviations if reads_as_protein(long.of(text), lexicon)
    }
    spans = [s for s in spans if s.of(text) in defined or not is_label(s.of(text), lexicon)]
    spans = _join_halves(text, _by_majority(text, spans, defined, lexicon), lexicon)
    spans = _without_ligases_of_adaptors(text, spans)
    families = {name.span for name in tagged if name.is_family}
    names = [Spelt(span, span.of(text), False) for span in _inner_names(text, spans, lexicon)]
    end, tags = 0, Tags(text)
    for span in spans:
        if span.start >= end:  # or else the list before it has taken it in
            parts = take_apart(text, span, tags, lexicon)
            names += [Spelt(*part, span in families and len(parts) == 1) for part in parts]
            end = parts[-1][0].end
    return sorted(name for name in names if name.name.lower() not in tags.shown)


def _whole(text: str, span: Span, lexicon: Lexicon) -> Span:
    """The tagger may stop within a symbol, as at the "APC" of "APC/C", or within brackets."""
    name = span.of(text)
    if name.count("(") > name.count(")"):
        if text.startswith(")", span.end):
            return Span(span.start, span.end + 1)
        return Span(span.start, span.start + len(name.rpartition("(")[0].rstrip() or name))
    if rest := _GLUED.match(text, span.end):
        longer = Span(span.start, rest.end())
        senses = lexicon.listed_senses(name_key(longer.of(text)))
        if any(one.symbol == longer.of(text) for one in lexicon.meant(senses)):
            return longer
    return span


def _lengthened(text: str, spans: list[Span]) -> list[Span]:
    """The "LOX" of "LOX-PP", where the tagger has taken all of that for one name elsewhere."""
    names = {span.of(text) for span in spans}
    for place, span in enumerate(spans):
        rest = _HYPHENATED.match(text, span.end)
        if rest and text[span.start : rest.end()] in names:
            spans[place] = Span(span.start, rest.end())
    return spans


def _by_majority(text: str, spans: list[Span], defined: set[str], lexicon: Lexicon) -> list[Span]:
    """A name is a protein throughout. If unknown and mostly passed over, it is none: "ONC201"."""
    repeats = _untagged(text, spans, lexicon)
    tagged, passed_over = (Counter(span.of(text) for span in own) for own in (spans, repeats))
    outvoted = {
        name
        for name in tagged.keys() - defined
        if passed_over[name] >= 2 * tagged[name]
        and not (HUMAN.taxon in all_matches(name, lexicon) or is_called_protein(name, text))
    }
    return sorted(span for span in spans + repeats if span.of(text) not in outvoted)


def _untagged(text: str, spans: list[Span], lexicon: Lexicon) -> list[Span]:
    """Symbols that were tagged elsewhere, and well-known ones in "PCNA-binding"."""
    symbols = {words for span in spans if _LOOKS_LIKE_SYMBOL.match(words := span.of(text))}
    for symbol in _BOUND_SYMBOL.findall(text):
        keys = {name_key(symbol), name_key(symbol.removesuffix("L"))}  # "CD30L"
        if any(lexicon.is_distinctive(key) for key in keys):
            symbols.add(symbol)
    symbols.update(match[0] for match in _MARKED_HISTONE.finditer(text))
    for mutant, symbol in _MUTANT.findall(text):
        if lexicon.is_distinctive(name_key(symbol)):
            symbols.add(mutant)
    taken = bytearray(len(text))
    for start, end in spans:
        taken[start:end] = b"\1" * (end - start)
    repeats = []
    for symbol in sorted(symbols, key=lambda symbol: (-len(symbol), symbol)):
        end = 0
        while (start := text.find(symbol, end)) >= 0:
            end = start + len(symbol)
            if 1 not in taken[start:end] and _stands_alone(text, start, end):
                taken[start:end] = b"\1" * len(symbol)
                repeats.append(Span(start, end))
    return repeats


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Not so for the "IL-1" of "IL-12", or the "MCF" of "MCF-7"."""
    return not text[start - 1 : start].isalnum() and not re.match(r"\w|-\d", text[end : end + 2])


def _join_halves(text: str, spans: list[Span], lexicon: Lexicon) -> list[Span]:
    """ "SWI/SNF" and "Rab11-FIP2" are one official name each, not a pair."""
    joined = spans[:1]
    for span in spans[1:]:
        whole = Span(joined[-1].start, span.end)
        if text[joined[-1].end : span.start] in ("-", "/"):
            key = name_key(whole.of(text))
            if any(
                name_key(one.symbol) == key for one in lexicon.meant(lexicon.listed_senses(key))
            ):
                joined[-1] = whole
                continue
        joined.append(span)
    return joined


def _without_ligases_of_adaptors(text: str, spans: list[Span]) -> list[Span]:
    """In "SCF FBXW7", the partner is FBXW7. The complex is not one too, and the two are no pair."""
    starts = {span.start for span in spans}
    return [
        span
        for span in spans
        if not (span.end + 1 in starts and _LIGASE_OF.fullmatch(text, span.start, span.end + 1))
    ]


def _inner_names(text: str, spans: list[Span], lexicon: Lexicon) -> Iterator[Span]:
    """The "erythropoietin" of "erythropoietin receptor (EPOR)"."""
    starts = {span.start for span in spans}
    for span in spans:
        role = ROLE_BEFORE_BRACKET.search(text, span.start, span.end + 2)
        if role and role.end() == span.end and span.end + 2 in starts:
            inner = Span(span.start, role.start())
            # A short alias here is more often a small molecule: "PAF receptor".
            if lexicon.is_distinctive(name_key(inner.of(text)), letters=6):
                yield inner
