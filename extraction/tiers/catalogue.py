"""The tiers that ship ready to use, with their measured figures. Loads no model."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from extraction.bundled import BUNDLED
from extraction.counts import Counts
from extraction.errors import UserError

DEFAULT_TIERS = ("rules",)  # from raw text, `strict` is not quite as precise
LIKELY = "balanced"
QUEUE_TIERS = (*DEFAULT_TIERS, LIKELY)  # the app keeps the likely pairs at hand too
STACK_TIERS = ("strict", "balanced")  # one model at two thresholds
LABELS = {
    "rules": "The rules",
    "strict": "The learned model",
    "balanced": "Likely",
    "paths": "Paths",
    "lexical": "Lexical",
    "fcg": "FCG",
}
DESCRIPTIONS = {
    "rules": "Eight rules over the dependency graph. Each match can be read and checked.",
    "strict": "A stack of learned models, where it is surest. These join the queue.",
    "balanced": "All else that the same stack takes for an interaction. These wait under Likely.",
    "paths": "A machine-learned model of the path between the two proteins.",
    "lexical": "A machine-learned model of the words around the two proteins.",
    "fcg": "The lexical model, with what a million unlabelled examples say of those words.",
}


class Measured(NamedTuple):
    """On AIMed with gold mentions, for what the tier finds when it follows the rules."""

    relation: Counts
    instance: Counts


def split_tiers(text: str, known: Sequence[str] = tuple(DESCRIPTIONS)) -> list[str]:
    """ "rules+paths" is the rules, then that model on what they reject."""
    given = (name.strip() for name in text.lower().replace(",", "+").split("+"))
    names = [name for one in given for name in (QUEUE_TIERS if one == "default" else [one])]
    if unknown := [name for name in names if name not in known]:
        raise UserError(
            f"There is no tier or system {unknown[0]!r}. Use one of {', '.join(known)}, "
            "or several joined by +."
        )
    # The stack builds on what the rules say, so naming it brings them in.
    needed = (tier for name in names for tier in ["rules"] * (name in STACK_TIERS) + [name])
    return list(dict.fromkeys(needed))


def one_pass_each(names: Sequence[str]) -> list[str]:
    """The stack runs once for both of its tiers."""
    return [name for name in names if name != STACK_TIERS[1] or STACK_TIERS[0] not in names]


@cache
def measured_figures() -> dict[str, Measured]:
    figures = json.loads((BUNDLED / "measured.json").read_text())
    return {
        tier: Measured(**{level: Counts(**counts) for level, counts in levels.items()})
        for tier, levels in figures.items()
    }
