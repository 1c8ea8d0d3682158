"""What the tagger takes for a protein, but no curator would record as a partner."""

import re

from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import Group
from extraction.proteins.tagger import Name
from extraction.text.spans import Span
from extraction.text.spelling import SUBSTITUTION

# Classes of protein too wide to be one side of an interaction, tags, and RNAs.
_NOT_PARTNERS = re.compile(
    "gst|m?[ecyr]?[gcyr]fp|mcherry|flag|ha|luciferase|glutathionestransferase|greenfluorescentprotein"
    r"|([a-z]{3})?(mir|mirna|microrna)\d.*|(hsa|mmu)?(linc\d|let7).*|(hsa|mmu)?(circ|lnc)(rna.*|\d.*)"
    r"|thp1|sdab|(cu|zn|fe|mn)2|sarscov\d?|h\d[ab]?k\d+(me|ac|ub)\d?"
    "|(protease|phosphatase|gtpase|atpase|chemokine|cytokine|growthfactor|gprotein|gpcr|rtk"
    "|e3|e2|e3(ub|ubiquitin)?ligase|ubiquitinligase|deubiquitinase|dub|methyltransferase|gef|gap"
    "|receptortyrosinekinase|gproteincoupledreceptor|chemokinereceptor|deathreceptor|kinetochore"
    "|neuropeptide|ptk|ptp|ptpase|ig[agm]?|mab|fab|fc|ecd|lbd|rbd|hemagglutinin|fish|ca2|[\\d.]+kda?(protein)?)s?"
)
# Residues, substitutions, motifs and domains: "Thr654", "D523N", "LxCxE", "N-SH2".
_PIECES = re.compile(
    r"(Ala|Arg|Asn|Asp|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)[- ]?\d+\w*"
    rf"|(?!S100|E4[A-Z]){SUBSTITUTION}|[A-Z]+(x+[A-Z]+)+"
    r"|([NC]-)?(SH[23]|PDZ|WW|PH|RING|CARD|BRCT|PTB|NTD|CTD|ITAM|ITIM|NLS|NES|RGD)s?"
    r"|.* (domain|motif)s?"
)
_RNA_BEFORE = re.compile(r"(lncRNA|LncRNA|circRNA|(coding|small|circular) RNA|sRNA)\)?,? $")
_RNA_NAME = re.compile(
    r"([Ll]nc|[Cc]irc)(RNA)?[-_ ]?[A-Z].*|.*-AS\d?|(cr|sg|si|sh)RNA.*|A[A-Z]\d{6}"
)
_DRUG_BEFORE = re.compile(r"(inhibitor|activator|agonist|compound|drug),? \(?$")
_DRUG_CODE = re.compile(r"[A-Z]{1,4}-?\d{3,}\w?|Cpd.*")
_CLINICAL = re.compile(r" (patients?|scans?|disease|syndrome|cases|risk|scores?)\b")


def is_specific(name: Name, text: str, lexicon: Lexicon) -> bool:
    """ "Ras" is a family that curators want; "protein kinases" is not."""
    words = name.span.of(text)
    if not name.is_family:
        return len(words) > 1
    return bool(lexicon.listed_senses(name_key(words)) or re.search(r"[A-Z0-9]\S*$", words[1:]))


def is_something_else(text: str, span: Span, lexicon: Lexicon) -> bool:
    """Once is enough: "the lncRNA NORAD", "the inhibitor MDL-801", "FAP patients"."""
    name, before = span.of(text), (max(0, span.start - 20), span.start)
    if _RNA_BEFORE.search(text, *before) or _RNA_NAME.fullmatch(name):
        return not lexicon.listed_senses(name_key(name)) or bool(_RNA_NAME.fullmatch(name))
    if _DRUG_CODE.fullmatch(name) and _DRUG_BEFORE.search(text, *before):
        return not lexicon.senses(name_key(name))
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


def can_be_partner(name: str, lexicon: Lexicon) -> bool:
    key = name_key(name)
    is_piece = _PIECES.fullmatch(name) and (
        # "Met4" and "Arg80" are genes in yeast.
        "-" in name or not (lexicon.is_distinctive(key) or lexicon.is_symbol_in(Group.FUNGUS, key))
    )
    return not (is_piece or key in lexicon.not_proteins or _NOT_PARTNERS.fullmatch(key))
