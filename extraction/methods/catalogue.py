"""The detection methods that a curator can choose from."""

from functools import cache
from typing import NamedTuple

from extraction.methods.conventions import CONVENTIONS
from extraction.methods.ontology import Term, ancestors, entries
from extraction.methods.typed import matching, words_of

# Commonest first, each with its short name and then whatever else papers call it.
_USUAL = {
    "MI:0019": "co-IP, IP, immunoprecipitation",
    "MI:0007": "anti-tag co-IP, FLAG IP, HA IP, Myc IP, GFP-Trap",
    "MI:0096": "pull-down, GST pull-down, in vitro binding",
    "MI:0006": "anti-bait co-IP, endogenous co-IP",
    "MI:0018": "two-hybrid, Y2H, yeast two-hybrid",
    "MI:0416": "fluorescence microscopy, immunofluorescence, IF, colocalization, colocalisation",
    "MI:0663": "confocal microscopy",
    "MI:0424": "kinase assay, in vitro phosphorylation",
    "MI:0114": "crystallography, crystal structure",
    "MI:0107": "SPR, Biacore",
    "MI:0071": "gel filtration, SEC, size-exclusion chromatography",
    "MI:0065": "ITC",
    "MI:0676": "TAP, TAP-MS",
    "MI:0004": "affinity purification, AP-MS, affinity capture",
    "MI:0077": "NMR",
    "MI:0055": "FRET, FLIM",
    "MI:0809": "BiFC, split YFP, split GFP",
    "MI:0813": "PLA, Duolink",
    "MI:0030": "cross-linking, XL-MS",
    "MI:0411": "ELISA",
    "MI:0047": "far western, blot overlay",
    "MI:0997": "ubiquitination assay, ubiquitylation assay",
    "MI:0053": "fluorescence polarization, FP, fluorescence anisotropy",
    "MI:0029": "density gradient, sucrose gradient, glycerol gradient",
    "MI:0027": "cosedimentation, co-fractionation",
    "MI:0028": "ultracentrifugation, AUC",
    "MI:0410": "cryo-EM",
    "MI:0012": "BRET, NanoBRET",
    "MI:1314": "BioID, TurboID",
    "MI:1313": "proximity labelling, proximity labeling, APEX",
    "MI:0434": "phosphatase assay",
    "MI:0435": "protease assay",
    "MI:0084": "phage display",
    "MI:0081": "peptide array, SPOT",
    "MI:0089": "protein array",
    "MI:0413": "EMSA, gel shift",
    "MI:0402": "ChIP",
    "MI:0969": "BLI, Octet",
    "MI:1247": "MST",
    "MI:1203": "split luciferase, NanoBiT",
    "MI:0112": "split ubiquitin",
    "MI:0276": "blue native PAGE, BN-PAGE",
    "MI:0404": "native gel",
    "MI:0826": "SAXS",
    "MI:0104": "static light scattering, MALS",
    "MI:0944": "HDX-MS",
    "MI:0905": "AlphaScreen",
    "MI:0729": "LUMIER",
    "MI:0090": "complementation assay, PCA",
    "MI:0889": "acetylation assay",
    "MI:0998": "deubiquitination assay",
    "MI:1008": "sumoylation assay",
}


class Method(NamedTuple):
    id: str
    name: str  # the ontology's
    short_name: str  # for the screen
    interaction_type: Term
    biogrid_code: str  # empty where BioGRID has none
    has_bait: bool


def method(id: str) -> Method | None:
    return _methods().get(id)


def search_methods(text: str, most: int = 12) -> list[Method]:
    """By name, synonym or ID. Those with just that name come first, then the commonest."""
    return [_methods()[id] for id in matching(text, _names())[:most]]


@cache
def _methods() -> dict[str, Method]:
    return {
        id: Method(
            id,
            entries()[id].name,
            _USUAL[id].split(", ")[0] if id in _USUAL else entries()[id].name,
            *next(CONVENTIONS[one] for one in ancestors(id) if one in CONVENTIONS),
        )
        for id in dict.fromkeys([*_USUAL, *entries()])
    }


@cache
def _names() -> dict[str, list[list[str]]]:
    def names(id: str) -> list[str]:
        return [id, entries()[id].name, *entries()[id].synonyms, *_USUAL.get(id, id).split(", ")]

    return {id: list(map(words_of, names(id))) for id in _methods()}
