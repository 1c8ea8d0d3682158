"""The experiments that curators have confirmed, each once for a pair in a paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from curation.exports.sentences import Sentence, by_relation
from curation.models.experiments import StoredExperiment
from extraction.methods import Method, method


class Experiment(NamedTuple):
    """`bait` and `feature_of` are "a", "b" or empty."""

    method: Method | None = None
    bait: str = ""
    host: str = ""
    figure: str = ""
    feature: str = ""
    feature_of: str = ""
    effect: str = ""
    note: str = ""

    @classmethod
    def of(cls, stored: StoredExperiment, sentence: Sentence) -> "Experiment":
        return cls(
            method(stored["method"]),
            sentence.side_at(stored["bait"]),
            stored["host"],
            stored["figure"],
            stored["feature"],
            sentence.side_at(stored["feature_of"]),
            stored["effect"],
            stored["note"],
        )

    def is_part_of(self, other: "Experiment") -> bool:
        """The "pull-down" of an abstract is the one that a legend describes more fully."""
        is_same_subject = (self.method, self.feature) == (other.method, other.feature)
        return is_same_subject and all(
            own in ("", None, its) for own, its in zip(self, other, strict=True)
        )

    def as_cells(self) -> dict[str, str]:
        known = self.method
        return self._asdict() | {
            "method": known.name if known else "",
            "method_id": known.id if known else "",
            "biogrid_evidence": known.biogrid_code if known else "",
        }


def experiments_of(sentence: Sentence) -> list[Experiment]:
    return [Experiment.of(one, sentence) for one in sentence.experiments or ()]


def each_experiment(
    sentences: Iterable[Sentence],
) -> Iterator[tuple[Experiment, int, list[Sentence]]]:
    """With its number in its first sentence, and all the sentences that tell of it.

    A sentence without an experiment stands alone, with an empty one.
    """
    for group in by_relation(sentences):
        told = [
            (one, number, sentence)
            for sentence in group
            for number, one in enumerate(experiments_of(sentence) or [Experiment()], 1)
        ]
        found: dict[object, list[tuple[Experiment, int, list[Sentence]]]] = defaultdict(list)
        for one, number, sentence in sorted(told, key=lambda row: -sum(map(bool, row[0]))):
            own = found[
                (sentence.paper_id, sentence.type, sentence.agent) if one.method else sentence.id
            ]
            if same := next((row for row in own if one.is_part_of(row[0])), None):
                same[2].extend([sentence] * (sentence not in same[2]))
            else:
                own.append((one, number, [sentence]))
        yield from chain.from_iterable(found.values())
