"""The words by which papers name their methods, and what each method can show."""

import re
from functools import lru_cache
from typing import NamedTuple

from extraction.text.spans import Span

CO_IP, PULL_DOWN, TWO_HYBRID, CHIP = "MI:0019", "MI:0096", "MI:0018", "MI:0402"
ANTI_BAIT, ANTI_TAG, AFFINITY, TANDEM = "MI:0006", "MI:0007", "MI:0004", "MI:0676"
MICROSCOPY, CONFOCAL = "MI:0416", "MI:0663"
_TEST = "(?:assay|reaction|experiment)s?"

# Each has its phrases in lower case, and then its abbreviations as they are written.
# Where two start at the same word, the first one counts.
_BINDING = {
    CHIP: ("chromatin[ -]immuno-?precip[a-z]+", "ChIP re-ChIP"),
    CO_IP: (
        "co-?immuno-?precip[a-z]+|immuno-?precip[a-z]+|co-?ip(?:s|ed)?|immuno-?purifi[a-z]+"
        "|immune? ?complex(?:es)?(?! kinase)|immunocomplex(?:es)?|gfp-trap",
        "IP IPs",
    ),
    PULL_DOWN: (
        "pull[ -]?downs?|gst[ -]pull[a-z]*|glutathione[ -](?:sepharose|agarose|beads|resin)"
        f"|in vitro binding {_TEST}|gst[ -]binding {_TEST}|amylose (?:resin|beads)",
        "",
    ),
    TANDEM: ("tandem[ -]affinity[ -]purif[a-z]+|tap[ -]purif[a-z]+", "TAP-MS"),
    AFFINITY: ("affinity[ -](?:purification|chromatography|capture)", "AP-MS"),
    "MI:0014": ("bacterial (?:two|2)[ -]hybrid", "BACTH"),
    "MI:0112": ("split[ -]ubiquitin(?: yeast| membrane)*(?: two[ -]hybrid)?", ""),
    "MI:0588": ("three[ -]hybrid", "Y3H"),
    TWO_HYBRID: ("two[ -]hybrid|2[ -]hybrid|interaction trap", "Y2H YTH"),
    "MI:0809": ("bimolecular fluorescen[a-z]+ complementation|split[ -][gy]fp", "BiFC"),
    "MI:1203": ("split[ -]luciferase|luciferase complementation|nanobit", ""),
    "MI:0012": ("bioluminescence resonance energy transfer|nanobret", "BRET"),
    "MI:0510": ("homogeneous time-resolved fluorescence", "HTRF TR-FRET"),
    "MI:0055": ("resonance energy transfer", "FRET"),
    "MI:0813": ("proximity[ -]ligation|duolink|in situ pla", ""),
    "MI:1314": ("bioid2?|turboid|proximity-dependent biotin[a-z]*", ""),
    "MI:0107": ("surface plasmon resonance|biacore", "SPR"),
    "MI:0969": ("bio-?layer interferometry", "BLI"),
    "MI:0065": ("isothermal (?:titration )?(?:micro)?calorimetry|titration calorimetry", "ITC"),
    "MI:1247": ("microscale thermophoresis", ""),
    "MI:0053": ("fluorescence (?:polari[sz]ation|anisotropy)", ""),
    "MI:0114": (
        "crystal structures?|co-?crystal[a-z]*|crystallograph[a-z]+"
        "|x-ray (?:structures?|diffraction)",
        "",
    ),
    "MI:0077": ("nuclear magnetic resonance|chemical shift perturbations?", "NMR HSQC"),
    "MI:0410": ("cryo-?em|cryo-?electron microscopy", ""),
    "MI:0826": ("small[ -]angle x-ray scattering", "SAXS"),
    "MI:0071": ("gel[ -]filtration|size[ -]exclusion|superdex|superose", "SEC-MALS"),
    "MI:0029": ("(?:sucrose|glycerol)(?: density)?[ -]gradients?", ""),
    "MI:0028": ("analytical ultracentrifugation|sedimentation (?:equilibrium|velocity)", ""),
    "MI:0027": (f"co-?sedimentation {_TEST}", ""),
    "MI:0276": ("blue[ -]native", "BN-PAGE"),
    "MI:0404": ("native (?:gels?|page)", ""),
    "MI:0030": (
        f"chemical(?:ly)? cross-?link[a-z]+|cross-?linking (?:{_TEST}|stud[a-z]+|analys[ie]s)",
        "XL-MS",
    ),
    "MI:0047": (f"far[ -]western|blot overlays?|overlay {_TEST}|ligand blot[a-z]*", ""),
    "MI:0411": ("enzyme-linked immunosorbent", "ELISA ELISAs"),
    "MI:0892": (f"solid[ -]phase (?:binding|{_TEST})", ""),
    "MI:0081": ("peptide (?:micro)?arrays?", ""),
    "MI:0089": ("protein (?:micro)?arrays?", ""),
    "MI:0084": ("phage[ -]display", ""),
    "MI:0905": ("alphascreen|alphalisa", ""),
    "MI:0729": ("lumier", ""),
}
_LOCATION = {
    CONFOCAL: ("confocal", ""),
    MICROSCOPY: ("immunofluorescen[a-z]+|fluorescen(?:ce|t) microscopy", ""),
}
_REACTIONS = {
    "phosphorylation": ("MI:0424", f"kinase {_TEST}|in vitro phosphorylation"),
    "dephosphorylation": ("MI:0434", f"phosphatase {_TEST}|dephosphorylation {_TEST}"),
    "ubiquitination": ("MI:0997", f"in vitro ubiquit[iy][a-z]+|ubiquit[iy][a-z]+ {_TEST}"),
    "deubiquitination": ("MI:0998", f"deubiquit[iy][a-z]+ {_TEST}"),
    "sumoylation": ("MI:1008", f"in vitro sumoylation|sumoylation {_TEST}"),
    "acetylation": ("MI:0889", f"acetyl(?:ation|transferase) {_TEST}"),
    "deacetylation": ("MI:0406", f"deacetyl(?:ation|ase) {_TEST}"),
    "methylation": ("MI:0515", f"methyl(?:ation|transferase) {_TEST}"),
    "cleavage": ("MI:0435", f"(?:cleavage|protease) {_TEST}"),
}
_CUES = _BINDING | _LOCATION | {id: (phrases, "") for id, phrases in _REACTIONS.values()}
_BINDING_METHODS = frozenset(_BINDING) - {CHIP}  # which shows a protein on DNA
_ABBREVIATIONS = {short: id for id, (_, own) in _CUES.items() for short in own.split()}
# One flat pattern without groups is several times quicker than one that tells the methods apart.
_ANY = re.compile(
    rf"\b(?:{'|'.join([*(one for one, _ in _CUES.values()), *map(str.lower, _ABBREVIATIONS)])})\b"
)
SAME_PLACE = re.compile("[Cc]o-?locali[sz]")
_PREPARING = re.compile(
    r"(?<!co)(?<!co-)(?:purified|separated from|removed|desalted) [^.,;]*(?:by|on|using) [^.,;]*$"
)


class Cue(NamedTuple):
    method: str
    span: Span


def cues_in(text: str, span: Span) -> list[Cue]:
    words = span.of(text)
    return [
        Cue(method, Span(span.start + found.start(), span.start + found.end()))
        for found in _ANY.finditer(words.replace("İ", "I").lower())  # every offset stays
        if (method := _method(words[found.start() : found.end()]))
        and not _PREPARING.search(words, max(0, found.start() - 60), found.start())
    ]


def methods_for(type_: str | None, trigger: str, sentence: str) -> frozenset[str]:
    """A kinase assay shows no binding, and an immunoprecipitation no activation."""
    if "locali" in trigger:
        return frozenset(_LOCATION)
    if type_ in (None, "binding", "dissociation"):
        return _BINDING_METHODS.union(_LOCATION if SAME_PLACE.search(sentence) else ())
    return frozenset([assay] if (assay := assay_of(type_)) else [])


def assay_of(type_: str | None) -> str:
    return _REACTIONS.get(type_ or "", [""])[0]


@lru_cache(maxsize=1000)
def _method(words: str) -> str:
    named = (id for id, (phrases, _) in _CUES.items() if re.fullmatch(phrases, words.lower()))
    return _ABBREVIATIONS.get(words) or next(named, "")
