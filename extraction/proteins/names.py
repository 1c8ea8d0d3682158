"""Corrects the tagger, which sees one sentence at a time, from the abstract as a whole."""

import re
from collections.abc import Iterator, Sequence

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.lexicon import Lexicon, name_key
from extraction.proteins.tagger import Name
from extraction.text.spans import Span

# Classes of protein too wide to be one side of an interaction, tags, and RNAs.
_NOT_PARTNERS = re.compile(
    "gst|m?[ecyr]?[gcyr]fp|mcherry|flag|ha|luciferase|glutathionestransferase|greenfluorescentprotein"
    r"|(hsa|mmu)?(mir|mirna|microrna|linc)\d.*"
    "|(protease|phosphatase|gtpase|atpase|chemokine|cytokine|growthfactor|gprotein|gpcr|rtk"
    "|e3|e2|e3(ub|ubiquitin)?ligase|ubiquitinligase|deubiquitinase|dub|methyltransferase|gef|gap"
    "|receptortyrosinekinase|gproteincoupledreceptor|chemokinereceptor|deathreceptor|kinetochore"
    "|neuropeptide|ptk|ptp|ptpase|ig[agm]?|mab)s?"
)
# Residues, substitutions, motifs and domains: "Thr654", "D523N", "LxCxE", "N-SH2".
_PIECES = re.compile(
    r"(Ala|Arg|Asn|Asp|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)[- ]?\d\d+\w*"
    r"|(?!S100|E4[A-Z])[ACDEFGHIKLMNPQRSTVWY]\d{2,4}[ACDEFGHIKLMNPQRSTVWY]|[A-Z]+(x+[A-Z]+)+"
    r"|([NC]-)?(SH[23]|PDZ|WW|PH|RING|CARD|BRCT|PTB|NTD|CTD|ITAM|ITIM|NLS|NES|RGD)s?"
    r"|.* (domain|motif)s?"
)
_PROTEIN_WORD = re.compile(
    r"(ase|in|factor|receptor|ligand|antigen|channel|transporter|suppressor|regulator|subunit"
    r"|activator|inhibitor|homolog|adaptor|adapter|gene|enzyme|hormone|peptide|molecule)s?\b|\d"
)
_LOOKS_LIKE_SYMBOL = re.compile(r"[A-Za-z].*[A-Z0-9]")
# The training corpora take "PCNA-binding domain" for a domain, with no protein in it.
_BOUND_SYMBOL = re.compile(r"\b([A-Z][A-Z0-9]{3,9}|[A-Z]{2}\d)[- ](?:binding|interacting)\b")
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
    spans = [span for span in spans if _can_be_partner(span.of(text), lexicon)]
    spans = _join_halves(text, sorted(spans + _untagged(text, spans, lexicon)), lexicon)
    return sorted([*spans, *_inner_names(text, spans, lexicon)])


def _is_specific(name: Name, text: str, lexicon: Lexicon) -> bool:
    """ "Ras" is a family that curators want; "protein kinases" is not."""
    words = name.span.of(text)
    if not name.is_family:
        return len(words) > 1
    return bool(lexicon.candidates(name_key(words)) or re.search(r"[A-Z0-9]\S*$", words[1:]))


def _can_be_partner(name: str, lexicon: Lexicon) -> bool:
    key = name_key(name)
    is_piece = _PIECES.fullmatch(name) and (key in lexicon.doubtful or not lexicon.candidates(key))
    return not is_piece and not _NOT_PARTNERS.fullmatch(key)


def _agree_with_definition(
    text: str, spans: list[Span], long: Span, short: Span, lexicon: Lexicon
) -> list[Span]:
    """A name and its abbreviation are a protein together or not at all."""
    if any(span.end == long.end for span in spans):
        if any(span.overlaps(short) for span in spans):
            return spans
        return [*spans, short]
    if short not in spans:
        return spans
    if lexicon.candidates(name_key(long.of(text))) or _PROTEIN_WORD.search(long.of(text)):
        return spans
    return [span for span in spans if span.of(text) != short.of(text)]


def _untagged(text: str, spans: list[Span], lexicon: Lexicon) -> list[Span]:
    """Symbols that were tagged elsewhere, and well-known ones in "PCNA-binding"."""
    symbols = {words for span in spans if _LOOKS_LIKE_SYMBOL.match(words := span.of(text))}
    for symbol in _BOUND_SYMBOL.findall(text):
        keys = {name_key(symbol), name_key(symbol.removesuffix("L"))} - lexicon.doubtful  # "CD30L"
        if any(len(lexicon.candidates(key)) == 1 for key in keys):
            symbols.add(symbol)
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
            if any(name_key(protein.symbol) == key for protein in lexicon.candidates(key)):
                joined[-1] = whole
                continue
        joined.append(span)
    return joined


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
