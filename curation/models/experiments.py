"""The form in which evidence and votes keep experiments."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from extraction.experiments import Experiment

# A name is told by its place in the text, which neither a correction nor a merger changes.
Place = Literal["first", "second", ""]
FIELDS = ("method", "bait", "host", "figure", "feature", "feature_of", "effect", "note")


class StoredExperiment(TypedDict):
    method: str
    bait: Place
    host: str
    figure: str
    feature: str
    feature_of: Place
    effect: str
    note: str
    sources: NotRequired[Sequence[Sequence[int]]]  # the spans that a suggestion was taken from


def stored_experiment(found: Experiment, first: int) -> StoredExperiment:
    """`first` is the number of the mention that stands first."""

    def place(mention: int | None) -> Place:
        return "" if mention is None else "first" if mention == first else "second"

    return StoredExperiment(
        method=found.method,
        bait=place(found.bait),
        host=found.host,
        figure=found.figure,
        feature=found.feature,
        feature_of=place(found.feature_of),
        effect=found.effect,
        note="",
        sources=found.sources,
    )


def methods_of(experiments: Iterable[StoredExperiment] | None) -> list[str] | None:
    return sorted({one["method"] for one in experiments or ()} - {""}) or None
