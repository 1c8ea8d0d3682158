"""The experiments of a sentence, as a card shows them and a vote confirms them."""

import json
from typing import NamedTuple

from curation.models.experiments import FIELDS, StoredExperiment
from curation.models.relations import Evidence
from curation.models.votes import Vote
from curation.queries.places import quoted_sentences
from extraction.methods import Method, method
from extraction.text.spans import Span

_CONTEXT = 60  # characters


class Source(NamedTuple):
    before: str
    words: str
    after: str


class ShownExperiment(NamedTuple):
    stored: StoredExperiment
    method: Method | None
    details: list[str]
    sources: list[Source]  # the words that a suggestion was taken from


class ShownExperiments(NamedTuple):
    listed: list[ShownExperiment]
    are_suggested: bool

    @classmethod
    def of(cls, evidence: Evidence, own: Vote | None) -> "ShownExperiments":
        """A colleague's stay hidden until the sentence is accepted, as their vote does."""
        said = evidence.experiments
        if said is None and own:
            said = own.experiments
        stored = (evidence.suggested or []) if said is None else said
        return cls([_shown(one, evidence) for one in stored], said is None)

    @property
    def as_json(self) -> str:
        return json.dumps([{name: one.stored.get(name) for name in FIELDS} for one in self.listed])


def _shown(experiment: StoredExperiment, evidence: Evidence) -> ShownExperiment:
    first, second = sorted(map(evidence.side, "ab"), key=lambda side: side.start)
    names = {"first": first.name, "second": second.name, "": ""}
    owner, known = names[experiment["feature_of"]], method(experiment["method"])
    feature = f"{experiment['feature']} of {owner}" if owner else experiment["feature"]
    details = (
        experiment["bait"] and f"bait {names[experiment['bait']]}",
        experiment["host"],
        experiment["figure"],
        experiment["feature"] and f"{feature} {experiment['effect']}".strip(),
        experiment["note"],
    )
    spans = [Span(*span) for span in experiment.get("sources", ())]
    elsewhere = [span for span in spans if not evidence.sentence_span.contains(span)]
    sources = (_quoted(span, evidence, in_context=span in elsewhere[:1]) for span in spans)
    return ShownExperiment(
        experiment,
        known,
        [one for one in details if one],
        list(dict.fromkeys(sources)),
    )


def _quoted(source: Span, evidence: Evidence, *, in_context: bool) -> Source:
    """The context shows whether another sentence is about the same pair."""
    text = evidence.abstract.text
    if not in_context:
        return Source("", source.of(text), "")
    (sentence,) = quoted_sentences(evidence.abstract, (source, source))
    start, end = (
        max(sentence.start, source.start - _CONTEXT),
        min(sentence.end, source.end + _CONTEXT),
    )
    before, after = text[start : source.start], text[source.end : end]
    return Source(
        before if start == sentence.start else f"…{before.partition(' ')[2]}",
        source.of(text),
        after if end == sentence.end else f"{after.rpartition(' ')[0]}…",
    )
