"""Corrects the tagger, which sees one sentence at a time, from the abstract as a whole."""

import re
from collections.abc import Iterator, Sequence

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.lexicon import Lexicon, name_key
from extraction.proteins.tagger import Name
from extraction.text.spans import Span

# Classes of protein too wide to be one side of an interaction, and tags used to purify or see one.
_NOT_PARTNERS = re.compile(
    "gst|[ecyr]?[gcyr]fp|flag|ha|luciferase|glutathionestransferase|greenfluorescentprotein"
    "|(protease|phosphatase|gtpase|atpase|chemokine|cytokine|growthfactor|gprotein|gpcr|rtk"
    "|e3|e2|e3(ub|ubiquitin)?ligase|ubiquitinligase|deubiquitinase|dub|methyltransferase|gef|gap"
    "|receptortyrosinekinase|gproteincoupledreceptor|chemokinereceptor|deathreceptor|kinetochore"
    "|neuropeptide|ptk|ptp|ptpase|sh[23]|ig[agm]?|mab)s?"
)
_PROTEIN_WORD = re.compile(
    r"(ase|in|factor|receptor|ligand|antigen|channel|transporter|suppressor|regulator|subunit"
    r"|activator|inhibitor|homolog|adaptor|adapter|gene|enzyme|hormone|peptide|molecule)s?\b|\d"
)
_LOOKS_LIKE_SYMBOL = re.compile(r"[A-Za-z].*[A-Z0-9]")
_ROLE_THEN_NAME = re.compile(r"[ -](receptor|ligand|substrate)(?= \()", re.IGNORECASE)


def settle_names(
    text: str,
    tagged: Sequence[Name],
    abbreviations: Sequence[Abbreviation],
    lexicon: Lexicon,
) -> list[Span]:
    """The spans that name a protein, in order. Only an inner name for R7 overlaps another."""
    spans = [name.span for name in tagged if _is_specific(name, text, lexicon)]
    for long, short in abbreviations:
        spans = _agree_with_definition(text, spans, long, short, lexicon)
    spans = [span for span in spans if not _NOT_PARTNERS.fullmatch(name_key(span.of(text)))]
    spans += _repeats(text, spans)
    return sorted([*spans, *_inner_names(text, spans, lexicon)])


def _is_specific(name: Name, text: str, lexicon: Lexicon) -> bool:
    """ "Ras" is a family that curators want; "protein kinases" is not."""
    words = name.span.of(text)
    if not name.is_family:
        return len(words) > 1
    return bool(lexicon.candidates(name_key(words)) or re.search(r"[A-Z0-9]\S*$", words[1:]))


def _agree_with_definition(
    text: str, spans: list[Span], long: Span, short: Span, lexicon: Lexicon
) -> list[Span]:
    """A name and its abbreviation are a protein together or not at all."""
    in_long = [span for span in spans if span.overlaps(long)]
    if any(span.end == long.end for span in in_long):
        if any(span.overlaps(short) for span in spans):
            return spans
        return [*spans, short]
    if short not in spans:
        return spans
    if lexicon.candidates(name_key(long.of(text))) or _PROTEIN_WORD.search(long.of(text)):
        return spans
    return [span for span in spans if span.of(text) != short.of(text)]


def _repeats(text: str, spans: list[Span]) -> list[Span]:
    """Untagged occurrences of a symbol that was tagged elsewhere."""
    symbols = {words for span in spans if _LOOKS_LIKE_SYMBOL.match(words := span.of(text))}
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


def _inner_names(text: str, spans: list[Span], lexicon: Lexicon) -> Iterator[Span]:
    """The "erythropoietin" of "erythropoietin receptor (EPOR)"."""
    starts = {span.start for span in spans}
    for span in spans:
        role = _ROLE_THEN_NAME.search(text, span.start, span.end + 2)
        if role and role.end() == span.end and span.end + 2 in starts:
            inner = Span(span.start, role.start())
            # A short alias here is more often a small molecule: "PAF receptor".
            meanings = lexicon.candidates(key := name_key(inner.of(text)))
            if len(meanings) == 1 and (len(key) > 5 or key == name_key(meanings[0].symbol)):
                yield inner
