"""Says which protein a name means, or leaves it as a name where the evidence is poor."""

import re
from collections.abc import Iterator, Sequence

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.lexicon import Lexicon, Protein, name_key
from extraction.text.spans import Span

_MAMMAL = re.compile(
    r"\b(humans?|mammal\w*|patients?|mouse|mice|murine|rats?|bovine|rabbit|porcine|HeLa|HEK\w*"
    r"|COS|NIH|Jurkat|cancers?|tumou?rs?|carcinomas?|lymphocytes?|fibroblasts?|platelets?)\b",
    re.IGNORECASE,
)
_OTHER_ORGANISM = re.compile(
    r"\b(yeasts?(?![ -](two|2|one|three)[ -]hybrid)|cerevisiae|pombe|Candida|Neurospora|Aspergillus"
    r"|Drosophila|elegans|Arabidopsis|plants?|rice|maize|Dictyostelium|Plasmodium|Trypanosoma"
    r"|(?<!in E\. )(?<!in Escherichia )coli|subtilis|Salmonella|Pseudomonas|Mycobacterium)\b",
    re.IGNORECASE,
)
# Names of viral proteins that HGNC also lists for some human gene.
_VIRAL = re.compile(
    r"tat|tax|rev|rex|nef|gag|pol|env|vif|vp[rux\d]\d?|e\d[ab]?|ns\d[ab]?|gp(41|1[26]0)"
)
_DECORATION = re.compile(r"^(human |[hm](?=[A-Z]\w\w)|c-)|( protein| gene)$")
_LONG_WORD = re.compile(r"[a-z]{5,}")
_VAGUE_STEMS = frozenset({"prote", "facto", "famil", "membe", "domai", "conta", "assoc", "bindi"})


def ground(
    text: str, spans: Sequence[Span], abbreviations: Sequence[Abbreviation], lexicon: Lexicon
) -> list[Protein]:
    """One protein for each span. Spellings of one name get the same protein."""
    is_mammalian = bool(_MAMMAL.search(text)) or not _OTHER_ORGANISM.search(text)
    names = {name_key(span.of(text)): span.of(text) for span in reversed(spans)}
    meanings = {
        key: _candidates(name, lexicon) if is_mammalian else [] for key, name in names.items()
    }
    certain = {found[0] for found in meanings.values() if len(found) == 1}
    proteins = {}
    for key, found in meanings.items():
        # An ambiguous alias means the protein that the abstract also names beyond doubt.
        found = [protein for protein in found if protein in certain]
        proteins[key] = found[0] if len(found) == 1 else _unidentified(names[key])
    for long, short in abbreviations:
        if short in spans:
            name = next((span for span in spans if span.end == long.end), None)
            short_key = name_key(short.of(text))
            long_key = name_key(name.of(text)) if name else short_key
            proteins[short_key] = proteins[long_key] = _defined_protein(
                long.of(text),
                proteins[long_key] if name else None,
                short.of(text),
                proteins[short_key],
            )
    return [proteins[name_key(span.of(text))] for span in spans]


def _candidates(name: str, lexicon: Lexicon) -> list[Protein]:
    if _VIRAL.fullmatch(name_key(name)):
        return []
    return next(filter(None, (lexicon.candidates(name_key(one)) for one in _variants(name))), [])


def _variants(name: str) -> Iterator[str]:
    yield name
    yield _DECORATION.sub("", name)


def _unidentified(name: str) -> Protein:
    return Protein(f"name:{name_key(name)}", " ".join(name.split()))


def _defined_protein(long: str, by_long: Protein | None, short: str, by_short: Protein) -> Protein:
    """The one protein that "long (short)" means."""
    fits_long = not _stems(long).isdisjoint(_stems(by_short.name)) or by_short.is_family
    if (
        by_short.is_identified
        and (by_short == by_long or name_key(by_short.symbol) == name_key(short))
        and fits_long
    ):
        return by_short
    if by_long and by_long.is_identified:
        return by_long
    # Three or four letters can stand for anything, so the words behind them have to fit.
    if fits_long or len(short) > 4 or not short.isalpha():
        return by_short
    return _unidentified(short)


def _stems(name: str) -> set[str]:
    return {word[:5] for word in _LONG_WORD.findall(name.lower())} - _VAGUE_STEMS
