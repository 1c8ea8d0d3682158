"""The tiers that ship ready to use, with their measured figures. Loads no model."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from extraction.bundled import BUNDLED
from extraction.counts import Counts
from extraction.errors import UserError

DEFAULT_TIERS = ("rules",)  # of `extract`
LEARNED_TIERS = STRICT, LIKELY = "strict", "balanced"  # one model at two thresholds
QUEUE_TIERS = (*DEFAULT_TIERS, *LEARNED_TIERS)  # the application's, and `extract --tiers default`
PAPERS_TIERS = ("paths", "lexical", "fcg")
LABELS = {
    "rules": "The rules",
    "strict": "The learned model, sure",
    "balanced": "The learned model, likely",
    "paths": "Paths",
    "lexical": "Lexical",
    "fcg": "FCG",
}
DESCRIPTIONS = {
    "rules": "Eight rules over the dependency graph. Each match can be read and checked.",
    "strict": "What the learned model is surest of. These join To review.",
    "balanced": "All else that it takes for an interaction. These wait under Likely.",
    "paths": "A machine-learned model of the path between the two proteins.",
    "lexical": "A machine-learned model of the words around the two proteins.",
    "fcg": "The lexical model, with what a million unlabelled examples say of those words.",
}


class Measured(NamedTuple):
    """From raw text, on pairs of proteins in the documents of RegulaTome dev."""

    proposed: Counts
    recall: float


def split_tiers(text: str, known: Sequence[str] = tuple(DESCRIPTIONS)) -> list[str]:
    """ "rules+paths" is the rules, then that model on what they reject."""
    given = (name.strip() for name in text.lower().replace(",", "+").split("+"))
    names = [name for one in given for name in (QUEUE_TIERS if one == "default" else [one])]
    if unknown := [name for name in names if name not in known]:
        raise UserError(
            f"There is no tier or system {unknown[0]!r}. Use one of {', '.join(known)}, "
            "or several joined by +."
        )
    # The learned model builds on what the rules say, so naming it brings them in.
    needed = (tier for name in names for tier in ["rules"] * (name in LEARNED_TIERS) + [name])
    return list(dict.fromkeys(needed))


def one_pass_each(names: Sequence[str]) -> list[str]:
    """The learned model runs once for both of its tiers."""
    return [name for name in names if name != LEARNED_TIERS[1] or LEARNED_TIERS[0] not in names]


@cache
def measured_figures() -> dict[str, Measured]:
    figures = json.loads((BUNDLED / "measured.json").read_text())
    return {
        name: Measured(Counts(**one["proposed"]), one["recall"]) for name, one in figures.items()
    }
