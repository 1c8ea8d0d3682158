"""Sites, mutations and regions, as MITAB's feature columns have them."""

import re
from typing import NamedTuple

from extraction.methods.ontology import Term

EFFECTS = ("abolishes", "weakens", "strengthens", "has no effect", "is needed", "is enough")

AMINO_ACID = "Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val"
_SPELT_OUT = (
    "alanine|arginine|asparagine|aspart(?:ate|ic acid)|cysteine|glutam(?:ine|ate|ic acid)|glycine"
    "|histidine|(?:iso)?leucine|lysine|methionine|phenylalanine|proline|serine|threonine"
    "|tryptophan|tyrosine|valine"
)
_RESIDUE = rf"(?:{_SPELT_OUT}|{AMINO_ACID}|[AC-IK-NP-TVWY])"
_POSITION = r"[1-9][0-9]{0,4}"
_PART = re.compile(
    rf"""(?P<deleted>(?:[Δ∆]|delta|del(?:etion)?(?:\ of)?)\ ?)?
        (?:(?:residues?|amino\ acids?|a\.?a\.?)\ ?)?
        (?: \(?{_RESIDUE}?(?P<first>{_POSITION})\ ?(?:[-‐‑–—−]|to|\.\.)\ ?
               {_RESIDUE}?(?P<last>{_POSITION})\)?
          | (?:p\.)?(?P<phospho>phospho-?|(?-i:p-?(?=[STY])))?(?P<old>{_RESIDUE})?[ -]?
               \(?(?P<position>{_POSITION})\)?(?:\ ?(?:→|->|>|to)?\ ?(?P<new>{_RESIDUE}|[X*]|del))?
        )""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINT = re.compile(r" ?(?:[/,;+&]|\band\b) ?")
_LONGEST = 200

_REGION = Term("MI:0117", "binding-associated region")
_NEEDED = Term("MI:0429", "necessary binding region")
_DISRUPTING = Term("MI:0573", "mutation disrupting interaction")
_MUTATION = Term("MI:0118", "mutation")
_OF_MUTATION = {
    "abolishes": _DISRUPTING,
    "weakens": Term("MI:0119", "mutation decreasing interaction"),
    "strengthens": Term("MI:0382", "mutation increasing interaction"),
    "has no effect": Term("MI:2226", "mutation with no effect"),
}
_OF_REGION = {"is needed": _NEEDED, "is enough": Term("MI:0442", "sufficient binding region")}
_PHOSPHORYLATED = {
    "s": Term("MOD:00046", "O-phospho-L-serine"),
    "t": Term("MOD:00047", "O-phospho-L-threonine"),
    "y": Term("MOD:00048", "O4'-phospho-L-tyrosine"),
}


class Feature(NamedTuple):
    type: Term
    range: str  # "94-94", or several joined by commas
    text: str


def parse_feature(feature: str, effect: str = "") -> Feature | None:
    """None unless all of it gives positions, as "the WW domain" does not."""
    text = " ".join(feature.split())
    if len(text) > _LONGEST:
        return None
    pieces = _JOINT.split(text)
    parts = [part for piece in pieces if (part := _PART.fullmatch(piece))]
    ranges = [[int(part[end] or part["position"]) for end in ("first", "last")] for part in parts]
    if len(parts) < len(pieces) or any(first > last for first, last in ranges):
        return None
    positions = ",".join(f"{first}-{last}" for first, last in ranges)
    return Feature(_type(parts, effect), positions, text)


def _type(parts: list[re.Match[str]], effect: str) -> Term:
    if any(part["new"] for part in parts):
        return _OF_MUTATION.get(effect, _MUTATION)
    if parts[0]["deleted"]:
        is_needed = parts[0]["first"] and effect in ("abolishes", "is needed")
        return _NEEDED if is_needed else _OF_MUTATION.get(effect, _MUTATION)
    residues = {(part["old"] or "").lower().replace("tyr", "y")[:1] for part in parts}
    if parts[0]["phospho"] and len(residues) == 1:
        return _PHOSPHORYLATED.get(residues.pop(), _REGION)
    # Of a site or region that is written unchanged, "abolishes" tells what its mutation does.
    return _OF_REGION.get(effect) or _OF_MUTATION.get(effect, _REGION)
