"""Terms of the PSI-MI vocabulary, as MITAB writes them."""

import re
from functools import cache

from extraction.methods import Method, Term, ancestors
from extraction.tiers.rules.relation_words import is_recorded


def _term(number: str, name: str) -> str:
    return f'psi-mi:"MI:{number}"({name})'


def term_of(term: Term | Method) -> str:
    return _term(
        term.id.removeprefix("MI:"),
        f'"{term.name}"' if re.search("[():|]", term.name) else term.name,
    )


TEXT_MINING, UNSPECIFIED_METHOD = _term("0110", "text mining"), _term("0686", "unspecified method")
SOURCE_DATABASE = _term("0489", "source database")
PROTEIN, MOLECULE_SET = _term("0326", "protein"), _term("1304", "molecule set")
UNSPECIFIED_ROLE = _term("0499", "unspecified role")
BAIT, PREY = _term("0496", "bait"), _term("0498", "prey")
COMPLEX = _term("0314", "complex")
_ENZYMATIC_STUDY = "MI:0415"

_REACTIONS = {
    "acetylation": _term("0192", "acetylation reaction"),
    "cleavage": _term("0570", "protein cleavage"),
    "deacetylation": _term("0197", "deacetylation reaction"),
    "deglycosylation": _term("0558", "deglycosylation reaction"),
    "demethylation": _term("0871", "demethylation reaction"),
    "dephosphorylation": _term("0203", "dephosphorylation reaction"),
    "deubiquitination": _term("0204", "deubiquitination reaction"),
    "glycosylation": _term("0559", "glycosylation reaction"),
    "hydroxylation": _term("0210", "hydroxylation reaction"),
    "neddylation": _term("0567", "neddylation reaction"),
    "palmitoylation": _term("0216", "palmitoylation reaction"),
    "methylation": _term("0213", "methylation reaction"),
    "phosphorylation": _term("0217", "phosphorylation reaction"),
    "sumoylation": _term("0566", "sumoylation reaction"),
    "ubiquitination": _term("0220", "ubiquitination reaction"),
}
_ASSOCIATIONS = {
    "binding": _term("0915", "physical association"),
    "dissociation": _term("0914", "association"),
}


@cache
def interaction_type(type_: str, method: Method | None = None) -> str:
    """As the method shows it, or else no more than the sentence says."""
    if method and not (type_ in _REACTIONS and _ENZYMATIC_STUDY in ancestors(method.id)):
        return term_of(method.interaction_type)
    if not is_recorded(type_):
        return _term("2286", "functional association")
    return (_REACTIONS | _ASSOCIATIONS).get(type_) or _term("2232", "molecular association")


@cache
def roles(type_: str, agent: str) -> tuple[str, str]:
    """Those of `a` and of `b`."""
    if agent and type_ in _REACTIONS:
        acting, target = _term("0501", "enzyme"), _term("0502", "enzyme target")
    elif agent and not is_recorded(type_):
        acting, target = _term("2274", "regulator"), _term("2275", "regulator target")
    else:
        acting = target = UNSPECIFIED_ROLE
    return (acting, target) if agent == "a" else (target, acting)
