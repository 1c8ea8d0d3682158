"""How a paper showed an interaction, as far as its words tell."""

from typing import Any, NamedTuple

from extraction.text.spans import Span


class Experiment(NamedTuple):
    """`bait` and `feature_of` are mentions of the pair, by their numbers."""

    method: str = ""  # a PSI-MI detection method, such as "MI:0018"
    bait: int | None = None  # the other one is the prey
    host: str = ""
    figure: str = ""  # "Fig. 2B"
    feature: str = ""  # a site, mutation or region: "Ser127", "S94A", "17-125"
    feature_of: int | None = None
    effect: str = ""  # of the feature on the interaction, one of methods.EFFECTS
    sources: tuple[Span, ...] = ()  # the words that all this was taken from

    def as_json(self) -> dict[str, Any]:
        return {name: None if value == "" else value for name, value in self._asdict().items()}
