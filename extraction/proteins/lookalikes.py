"""What the tagger takes for a protein, but no curator would record as a partner."""

import re
from functools import lru_cache

from extraction.proteins.constructs import ALWAYS_TAGS
from extraction.proteins.genes import Source
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lists import items, read_list
from extraction.proteins.matches import all_matches
from extraction.proteins.organisms import HUMAN, ORGANISMS
from extraction.proteins.tags import Name
from extraction.text.spans import Span
from extraction.text.spelling import SUBSTITUTION

_NOT_PARTNERS, _DOMAINS = (
    [name for row in read_list(file) for name in items(row["names"])]
    for file in ("not_partners", "domains")
)
_NOT_PARTNER_KEYS = {
    name_key(name) + s for name in (*_NOT_PARTNERS, *ALWAYS_TAGS) for s in ("", "s")
}
_USUAL = Source.SYMBOL | Source.FAMPLEX | Source.FAMILY_SYMBOL
_COMMON_WORD = 40  # human genes that have it in their names
# The keys of RNAs, and of proteins that are known only by their weight.
_NO_PROTEIN_KEY = re.compile(
    r"([a-z]{3})?(mir|mirna|microrna)\d.*|(hsa|mmu)?(linc\d|let7|(circ|lnc)(rna|\d)).*"
    r"|[\d.]+kda?(protein)?s?"
)
# Residues, substitutions, motifs and domains: "Thr654", "D523N", "LxCxE", "N-SH2".
_RESIDUE = re.compile(
    r"(Ala|Arg|Asn|Asp|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)[- ]?\d+\w*"
    rf"|{SUBSTITUTION}"
)
_PIECE = re.compile(rf"[A-Z]+(x+[A-Z]+)+|([NC]-)?({'|'.join(_DOMAINS)})s?|.* (domain|motif)s?")
# Reagents that silence a gene are named after it: "shKEAP1".
_SILENCER = re.compile(r"(sh|si|sg)-?(?=[A-Z][A-Za-z\d]{2})")
_ION = re.compile(r"[A-Z][a-z]\(?\d?\+(?!/[+-])\)?")  # "Ca2+", but not "Rb+/-"
_CELL_LINES = {name for organism in ORGANISMS for name in organism.material}
_RNA_BEFORE = re.compile(r"(lncRNA|LncRNA|circRNA|(coding|small|circular) RNA|sRNA)\)?,? $")
_RNA_NAME = re.compile(
    r"([Ll]nc|[Cc]irc)(RNA)?[-_ ]?[A-Z].*|.*-AS\d?|(cr|sg|si|sh)RNA.*|A[A-Z]\d{6}"
)
_DRUG_BEFORE = re.compile(r"(inhibitor|activator|agonist|compound|drug),? \(?$")
_DRUG_CODE = re.compile(r"[A-Z]{1,4}-?\d{3,}\w?|Cpd.*")
_CITED = re.compile(r" et al\b|(?<=[a-z])( (and|&) [A-Z][a-z]+)?,? \(?(19|20)\d\d[a-c]?[;)]")
_NAMES_A_PART = re.compile(r"\)?[ -](domain|motif|repeat|box|finger|fold)s?\b")
_CLINICAL = re.compile(r" (patients?|scans?|disease|syndrome|cases|risk|scores?)\b")


def is_specific(name: Name, text: str, lexicon: Lexicon) -> bool:
    """ "Ras" is a family that curators want; "protein kinases" is not."""
    words = name.span.of(text)
    if _CITED.match(text, name.span.end):
        return False
    if _NAMES_A_PART.match(text, name.span.end) and words.isupper() and len(words) < 5:
        return lexicon.is_distinctive(name_key(words))  # "the MDM2 domain", not "the FHA domain"
    if words.partition(" ")[0].islower() and name_key(words.split()[-1]) in _NOT_PARTNER_KEYS:
        return bool(all_matches(words, lexicon))  # "small GTPase"
    if _is_description(words, lexicon):
        return False
    if not name.is_family:
        return len(words) > 1
    # "PDGF receptor" is known only to MeSH, and so are many wide classes.
    look_up = lexicon.senses if words[:2].isupper() else lexicon.listed_senses
    return bool(look_up(name_key(words)) or re.search(r"[A-Z0-9]\S*$", words[1:]))


@lru_cache(maxsize=20_000)
def _is_description(name: str, lexicon: Lexicon) -> bool:
    """ "Protein tyrosine kinase" fits many genes, though NCBI lists it as a name of some."""
    words = re.split("[ -]", name)
    if len(words) < 2 or not all(len(word) > 2 and word[1:].islower() for word in words):
        return False
    if any(
        one.sources & ~Source.DESIGNATION
        for one in lexicon.senses(name_key(name))
        if one.taxon in (0, HUMAN.taxon)
    ):
        return False
    return all(lexicon.genes_with_word(word.lower()) > _COMMON_WORD for word in words)


def is_label(name: str, lexicon: Lexicon) -> bool:
    """Two capitals mostly stand for a construct, as "WT" and "FL" do, unless they are defined."""
    if len(name) != 2 or not (name.isalpha() and name.isupper()):
        return False
    return not any(one.sources & _USUAL for one in lexicon.listed_senses(name_key(name)))


def is_something_else(text: str, span: Span, lexicon: Lexicon) -> bool:
    """Once is enough: "the lncRNA NORAD", "the inhibitor MDL-801", "FAP patients"."""
    name, before = span.of(text), (max(0, span.start - 20), span.start)
    if _RNA_BEFORE.search(text, *before) or _RNA_NAME.fullmatch(name):
        return not lexicon.listed_senses(name_key(name)) or bool(_RNA_NAME.fullmatch(name))
    if _DRUG_CODE.fullmatch(name) and _DRUG_BEFORE.search(text, *before):
        return not lexicon.senses(name_key(name))
    if name in _CELL_LINES or ((ion := _ION.match(text, span.start)) and ion.end() >= span.end):
        return True
    return _is_clinical_acronym(text, span)


def _is_clinical_acronym(text: str, span: Span) -> bool:
    """The "FAP" of "FAP patients", unless the abstract also speaks of the gene."""
    name = span.of(text)
    if len(name) > 4 or not (name.isalpha() and name.isupper()):
        return False
    is_clinical = _CLINICAL.match(text, span.end) or (
        text.endswith("atients with ", 0, span.start) and text[span.end : span.end + 1] in ",.)"
    )
    return bool(is_clinical) and not is_called_protein(name, text)


def is_called_protein(name: str, text: str) -> bool:
    return any(f"{name} {noun}" in text for noun in ("gene", "protein", "muta", "mRNA"))


@lru_cache(maxsize=20_000)
def can_be_partner(name: str, lexicon: Lexicon) -> bool:
    key = name_key(name)
    if _RESIDUE.fullmatch(name):  # yeast's Met4, the mouse's Trp53 and S100B are genes
        return "-" not in name and any(one.sources & Source.SYMBOL for one in lexicon.senses(key))
    if _SILENCER.match(name) or _PIECE.fullmatch(name):
        return "-" not in name and lexicon.is_distinctive(key)
    is_listed = key in _NOT_PARTNER_KEYS or lexicon.is_something_else(key)
    return not (is_listed or _NO_PROTEIN_KEY.fullmatch(key))
