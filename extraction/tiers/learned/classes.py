"""What a sentence can say of two proteins. The network spreads its belief over these classes."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from extraction.tiers import Claim

MODIFICATIONS = (
    *("phosphorylation", "ubiquitination", "sumoylation", "methylation", "acetylation"),
    *("dephosphorylation", "deubiquitination", "demethylation", "deacetylation"),
    *("glycosylation", "palmitoylation", "modification"),
)
PHYSICAL = ("binding", *MODIFICATIONS)  # what a database would record
EFFECTS = ("activation", "inhibition", "regulation")  # which may be indirect
UNASSERTED = (Claim.NEGATED, Claim.HEDGED)  # said of something physical
RELATED = "related"  # in some other way that the loosest corpora count
STATED = (*PHYSICAL, *EFFECTS, *UNASSERTED, RELATED)
CLASSES = (*STATED, "nothing")


def among(classes: Collection[str]) -> NDArray[np.bool_]:
    return np.array([name in classes for name in CLASSES])
