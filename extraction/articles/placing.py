"""Places each piece of evidence in its paper."""

from dataclasses import replace

from extraction.articles.assays import Assays
from extraction.articles.earlier_work import EarlierWork
from extraction.articles.figures import Figures
from extraction.articles.layout import Layout
from extraction.articles.method_cues import SAME_PLACE
from extraction.articles.mutations import feature_in
from extraction.experiments import Experiment
from extraction.readers.sections import SectionType
from extraction.results import Evidence, Extraction
from extraction.text.spans import Span
from extraction.tiers import Claim
from extraction.tiers.rules.relation_words import is_physical

_OF_MATERIALS = (SectionType.METHODS, SectionType.TABLE)  # these list constructs, and no effects


class Placer:
    def __init__(self, result: Extraction) -> None:
        self.layout = Layout(result.record, result.mentions)
        self._figures = Figures(self.layout)
        self._assays = Assays(self.layout, self._figures)
        self._earlier_work = EarlierWork(self.layout, self._figures)

    def tells_of_method(self, sentence: Span) -> bool:
        return bool(self._assays.cues(sentence) or SAME_PLACE.search(self.layout.text, *sentence))

    def place(self, evidence: Evidence) -> Evidence:
        """Gives it its section, figure, experiments and final claim."""
        layout, finding, sentence = self.layout, evidence.finding, evidence.sentence
        pair = Span(layout.mentions[evidence.a].span.start, layout.mentions[evidence.b].span.end)
        section, figure = (
            layout.section_at(sentence.start).type,
            self._figures.of(sentence, pair.start),
        )
        has_features = is_physical(finding.type or "") and section not in _OF_MATERIALS
        feature = feature_in(layout, evidence) if has_features else None
        # "The mutant fails to bind" takes it for granted that the protein does.
        claim = Claim.ASSERTED if feature and finding.claim is Claim.NEGATED else finding.claim
        if claim is Claim.ASSERTED and self._earlier_work.is_reported(sentence, pair):
            claim, experiments = Claim.CITED, []
        else:
            experiments = self._assays.of(evidence, figure)
            if feature:
                bare = Experiment(figure=str(figure or ""))
                experiments = [_with(feature, one) for one in experiments or [bare]]
        return replace(
            evidence,
            finding=finding if claim is finding.claim else replace(finding, claim=claim),
            section=section,
            figure=str(figure or ""),
            experiments=tuple(one._replace(sources=_merged(one.sources)) for one in experiments),
        )


def _with(feature: Experiment, experiment: Experiment) -> Experiment:
    return experiment._replace(
        feature=feature.feature,
        feature_of=feature.feature_of,
        effect=feature.effect,
        sources=experiment.sources + feature.sources,
    )


def _merged(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """In order and apart, as a page can mark them."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return tuple(merged)
