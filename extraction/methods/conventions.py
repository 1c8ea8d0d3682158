"""How IMEx and BioGRID record each method. A method follows its nearest ancestor that is listed."""

from extraction.methods.ontology import Term

_ASSOCIATION = Term("MI:0914", "association")
_PHYSICAL = Term("MI:0915", "physical association")
_DIRECT = Term("MI:0407", "direct interaction")
_NEAR = Term("MI:2364", "proximity")
_TOGETHER = Term("MI:0403", "colocalization")
_FUNCTIONAL = Term("MI:2286", "functional association")
_ACTIVITY, _RECONSTITUTED = "Biochemical Activity", "Reconstituted Complex"

# The interaction type, BioGRID's evidence code if it has one, and whether there is a bait.
CONVENTIONS: dict[str, tuple[Term, str, bool]] = {
    "MI:0045": (_PHYSICAL, "", False),
    # Affinity
    "MI:0400": (_PHYSICAL, "", True),
    "MI:0004": (_PHYSICAL, "Affinity Capture-Western", True),
    "MI:0019": (_PHYSICAL, "Affinity Capture-Western", True),
    "MI:0402": (_ASSOCIATION, "", True),
    "MI:0096": (_PHYSICAL, _RECONSTITUTED, True),
    "MI:0676": (_ASSOCIATION, "Affinity Capture-MS", True),
    "MI:0729": (_PHYSICAL, "Affinity Capture-Luminescence", True),
    "MI:0008": (_PHYSICAL, _RECONSTITUTED, True),
    "MI:0081": (_DIRECT, "Protein-peptide", True),
    "MI:0034": (_PHYSICAL, _RECONSTITUTED, True),
    "MI:0084": (_DIRECT, "Protein-peptide", True),
    "MI:0892": (_DIRECT, _RECONSTITUTED, True),
    "MI:0047": (_DIRECT, "Far Western", True),
    "MI:0405": (_PHYSICAL, _RECONSTITUTED, False),
    "MI:0440": (_PHYSICAL, _RECONSTITUTED, False),
    # Complementation and nearness
    "MI:0090": (_PHYSICAL, "PCA", True),
    "MI:0232": (_PHYSICAL, "Two-hybrid", True),
    "MI:0112": (_PHYSICAL, "PCA", True),
    "MI:0809": (_PHYSICAL, "PCA", False),
    "MI:2170": (_PHYSICAL, "PCA", False),
    "MI:0055": (_NEAR, "FRET", False),
    "MI:0012": (_NEAR, "FRET", False),
    "MI:0510": (_PHYSICAL, "FRET", False),
    "MI:0813": (_NEAR, "Co-localization", False),
    "MI:1313": (_NEAR, "Proximity Label-MS", True),
    "MI:0030": (_PHYSICAL, "", False),
    # Biophysics and structures
    "MI:0013": (_DIRECT, _RECONSTITUTED, False),
    "MI:0051": (_PHYSICAL, "", False),
    "MI:0017": (_DIRECT, _RECONSTITUTED, False),
    "MI:0053": (_DIRECT, _RECONSTITUTED, False),
    "MI:0905": (_DIRECT, _RECONSTITUTED, False),
    "MI:0943": (_PHYSICAL, "", False),
    "MI:2169": (_PHYSICAL, "", False),
    "MI:0968": (_DIRECT, _RECONSTITUTED, True),
    "MI:0114": (_DIRECT, "Co-crystal Structure", False),
    "MI:0077": (_DIRECT, "Co-crystal Structure", False),
    "MI:0410": (_PHYSICAL, "Co-crystal Structure", False),
    "MI:0040": (_PHYSICAL, "", False),
    # Moving or lying together
    "MI:0091": (_ASSOCIATION, "Co-fractionation", False),
    "MI:0071": (_PHYSICAL, "Co-fractionation", False),
    "MI:0027": (_ASSOCIATION, "Co-fractionation", False),
    "MI:0807": (_PHYSICAL, "Co-fractionation", False),
    "MI:0413": (_PHYSICAL, _RECONSTITUTED, False),
    "MI:0428": (_TOGETHER, "Co-localization", False),
    # Enzymes
    "MI:0415": (Term("MI:0414", "enzymatic reaction"), _ACTIVITY, False),
    "MI:1036": (_DIRECT, _ACTIVITY, False),
    **{
        method: (Term(id, name), _ACTIVITY, False)
        for method, id, name in [
            ("MI:0424", "MI:0217", "phosphorylation reaction"),
            ("MI:0420", "MI:0217", "phosphorylation reaction"),
            ("MI:0425", "MI:0217", "phosphorylation reaction"),
            ("MI:0434", "MI:0203", "dephosphorylation reaction"),
            ("MI:0509", "MI:0203", "dephosphorylation reaction"),
            ("MI:0419", "MI:0883", "gtpase reaction"),
            ("MI:0880", "MI:0882", "atpase reaction"),
            ("MI:0990", "MI:0194", "cleavage reaction"),
            ("MI:0435", "MI:0570", "protein cleavage"),
            ("MI:0511", "MI:0570", "protein cleavage"),
            ("MI:0997", "MI:0220", "ubiquitination reaction"),
            ("MI:0998", "MI:0204", "deubiquitination reaction"),
            ("MI:1008", "MI:0566", "sumoylation reaction"),
            ("MI:1009", "MI:0568", "desumoylation reaction"),
            ("MI:1010", "MI:0567", "neddylation reaction"),
            ("MI:1011", "MI:0569", "deneddylation reaction"),
            ("MI:0889", "MI:0192", "acetylation reaction"),
            ("MI:0406", "MI:0197", "deacetylation reaction"),
            ("MI:0515", "MI:0213", "methylation reaction"),
            ("MI:0870", "MI:0871", "demethylation reaction"),
            ("MI:1007", "MI:0559", "glycosylation reaction"),
            ("MI:1000", "MI:0210", "hydroxylation reaction"),
            ("MI:1005", "MI:0557", "adp ribosylation reaction"),
        ]
    },
    # These show no contact.
    "MI:0254": (_FUNCTIONAL, "", False),
    "MI:0255": (_FUNCTIONAL, "", False),
    "MI:1088": (_FUNCTIONAL, "", False),
}
