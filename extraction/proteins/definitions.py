"""A name and its abbreviation are a protein together or not at all."""

import re
from collections.abc import Sequence

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lookalikes import is_called_protein
from extraction.text.spans import Span

_PROTEIN_WORD = re.compile(
    r"(ase|(?<!a)in|factor|receptor|ligand|antigen|channel|transporter|suppressor|regulator|chain"
    r"|subunit|activator|inhibitor|homolog|adaptor|adapter|gene|enzyme|hormone|peptide|molecule)s?\b"
    r"|\d"
)
_DISEASE = re.compile(
    r"(disease|syndrome|disorder|deficiency|cancer|tosis|rosis|emia|trophy|pathy)$"
)
_PART = re.compile(r"(domain|region|motif|site|sequence|terminus|element|repeat|loop|length)s?$")


def agreeing_with_definitions(
    text: str, spans: Sequence[Span], abbreviations: Sequence[Abbreviation], lexicon: Lexicon
) -> list[Span]:
    kept = set(spans)
    covering = {offset: span for span in spans for offset in range(*span)}
    dropped = set()
    for long, short in abbreviations:
        near = {covering[at] for at in range(long.start, short.end) if at in covering} & kept
        own = sorted(s for s in near if s.start < long.end <= s.end <= short.end + 1)
        is_domain = short.end - short.start < 4 and text.startswith(") domain", short.end)
        if is_domain or _is_no_protein(long.of(text), short.of(text), lexicon):
            dropped.add(short.of(text))
            kept -= {
                span for span in own if span.start <= long.start or not _PART.search(long.of(text))
            }
        elif own:
            # The tagger may have begun late, or run on into the brackets.
            is_whole = not lexicon.senses(name_key(long.of(text)))
            name = Span(own[0].start if is_whole else min(own[0].start, long.start), long.end)
            kept -= {span for span in near if span.overlaps(name)}
            kept |= {name} if any(map(short.overlaps, near & kept)) else {name, short}
        elif not reads_as_protein(long.of(text), lexicon):
            if short in kept or not is_called_protein(short.of(text), text):
                dropped.add(short.of(text))
    return sorted(span for span in kept if span.of(text) not in dropped)


def reads_as_protein(long_form: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.senses(name_key(long_form)) or _PROTEIN_WORD.search(long_form))


def _is_no_protein(long: str, short: str, lexicon: Lexicon) -> bool:
    if part := _PART.search(long):  # but FADD is "Fas associated via death domain"
        namesakes = lexicon.meant(lexicon.listed_senses(name_key(short)))
        return not lexicon.senses(name_key(long)) and all(part[1] not in p.name for p in namesakes)
    return bool(_DISEASE.search(long)) or lexicon.is_something_else(name_key(long))
