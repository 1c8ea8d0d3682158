"""Says which protein a name means, or leaves it as a name where the evidence is poor."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.lexicon import Lexicon, Protein, name_key
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling

_MAMMAL = re.compile(
    r"\b(humans?|mammal\w*|patients?|mouse|mice|murine|rats?|bovine|rabbit|porcine|HeLa|HEK\w*"
    r"|COS|NIH|Jurkat|cancers?|tumou?rs?|carcinomas?|lymphocytes?|fibroblasts?|platelets?)\b",
    re.IGNORECASE,
)
_OTHER_ORGANISM = re.compile(
    r"\b(yeasts?(?![ -](two|2|one|three)[ -]hybrid)|cerevisiae|pombe|Candida|Neurospora|Aspergillus"
    r"|Drosophila|elegans|Arabidopsis|plants?|rice|maize|Dictyostelium|Plasmodium|Trypanosoma"
    r"|(?<!in E\. )(?<!in Escherichia )coli|subtilis"
    r"|bacteri(a|al|um)|fung(i|al|us)|archae\w+|Toxoplasma|nematodes?|flies"
    r"|Salmonella|Pseudomonas|Mycobacterium)\b",
    re.IGNORECASE,
)
# Where yeast or bacteria only serve as a test tube, one mention of them says nothing.
_USES_A_HOST = re.compile(r"(?<!east )two-hybrid|yeast system|expressed in (yeast|bacteria)")
# Viral proteins, and those of two-hybrid screens, whose names HGNC also lists for a human gene.
_FOREIGN = re.compile(
    r"gal4|tat|tax|rev|rex|nef|gag|pol|env|vif|vp[rux\d]\d?|e\d[ab]?|ns\d[ab]?|gp(41|1[26]0)"
)
_MICROBIAL_SPELLING = re.compile(r"(?!Trk|Rel|Fas)[A-Z][a-z]{2}([A-Z]|\d+p)")
_DECORATION = re.compile(
    r"^(human |(GST|FLAG|Flag|HA|His6?|E?GFP)-|[hm](?=[A-Z][\w-]{2})|c-)"
    r"| (proteins?|gene|GTPases?|(receptor )?tyrosine kinase)$"
)
_GREEK_FIRST = re.compile(r"^(alpha|beta|gamma|delta)[- ]([a-z]{5,})", re.IGNORECASE)
_LONG_WORD = re.compile(r"[a-z]{5,}")
_VAGUE_STEMS = frozenset({"prote", "facto", "famil", "membe", "domai", "conta", "assoc", "bindi"})


class _Name(NamedTuple):
    text: str
    candidates: list[Protein]
    is_doubtful: bool


def ground(
    text: str, spans: Sequence[Span], abbreviations: Sequence[Abbreviation], lexicon: Lexicon
) -> list[Protein]:
    """One protein for each span. Spellings of one name get the same protein."""
    keys = {span: name_key(span.of(text)) for span in spans}
    names = {key: _look_up(span.of(text), lexicon) for span, key in reversed(keys.items())}
    if _is_about_other_organism(text):
        names = {key: name._replace(candidates=[]) for key, name in names.items()}
    if not _MAMMAL.search(text):
        names = {key: _unless_microbial(key, name) for key, name in names.items()}
    sure = {n.candidates[0] for n in names.values() if len(n.candidates) == 1 and not n.is_doubtful}
    # Any other name means the one candidate that the abstract also names beyond doubt.
    proteins = {key: _only(sure.intersection(name.candidates), name) for key, name in names.items()}
    by_end = {span.end: key for span, key in keys.items()}
    for long, short in abbreviations:
        if short in keys:
            long_key = by_end.get(long.end, keys[short])
            by_long = proteins[long_key] if long.end in by_end else None
            protein = _defined(long.of(text), by_long, names[keys[short]], proteins[keys[short]])
            proteins[long_key] = proteins[keys[short]] = protein
    found = [proteins[keys[span]] for span in spans]
    for index, (before, span) in enumerate(pairwise(spans), 1):
        # An alias that the lexicon lacks still means the name before it: "MDM2 (Hdm2a)".
        is_alias = text[before.end : span.start].strip() == "(" and text.startswith(")", span.end)
        if is_alias and not found[index].is_identified and found[index - 1].is_identified:
            found[index] = found[index - 1]
    return found


def _is_about_other_organism(text: str) -> bool:
    others = len(_OTHER_ORGANISM.findall(text)) - bool(_USES_A_HOST.search(text))
    return others > 0 and others >= len(_MAMMAL.findall(text))


def _look_up(text: str, lexicon: Lexicon) -> _Name:
    bare = _DECORATION.sub("", text)
    # HGNC puts the Greek letter last: "synuclein alpha".
    for key in map(name_key, (text, bare, _GREEK_FIRST.sub(r"\2 \1", plain_spelling(bare)))):
        if not _FOREIGN.fullmatch(key) and (candidates := lexicon.candidates(key)):
            return _Name(text, candidates, key in lexicon.doubtful)
    return _Name(text, [], is_doubtful=False)


def _unless_microbial(key: str, name: _Name) -> _Name:
    """ "ClpA" and "Sla1p" are spelt as in microbes, and match a human alias only by chance."""
    if not _MICROBIAL_SPELLING.fullmatch(name.text):
        return name
    return name._replace(candidates=[one for one in name.candidates if name_key(one.symbol) == key])


def _only(proteins: Collection[Protein], name: _Name) -> Protein:
    if len(proteins) == 1:
        return next(iter(proteins))
    return Protein(f"name:{name_key(name.text)}", " ".join(name.text.split()))


def _defined(long: str, by_long: Protein | None, short: _Name, by_short: Protein) -> Protein:
    """The one protein that "long (short)" means."""
    fitting = [one for one in short.candidates if not _stems(long).isdisjoint(_stems(one.name))]
    is_symbol = name_key(by_short.symbol) == name_key(short.text)
    if by_long and by_long.is_identified and not (is_symbol and by_short in fitting):
        return by_long
    # Three or four letters can stand for anything, so the words behind them have to fit.
    is_distinctive = len(short.text) > 4 or not short.text.isalpha() or by_short.is_family
    if by_short.is_identified and (is_distinctive or by_short in fitting):
        return by_short
    return _only(fitting, short)


def _stems(name: str) -> set[str]:
    return {word[:5] for word in _LONG_WORD.findall(name.lower())} - _VAGUE_STEMS
