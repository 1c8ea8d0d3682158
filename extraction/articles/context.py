"""Places each piece of evidence in its paper."""

from dataclasses import replace

from extraction.articles.assays import Assays
from extraction.articles.earlier_work import EarlierWork
from extraction.articles.figures import Figures
from extraction.articles.layout import Layout
from extraction.articles.mutations import feature_in
from extraction.experiments import Experiment
from extraction.readers.sections import SectionType
from extraction.results import Evidence, Extraction
from extraction.text.spans import Span
from extraction.tiers import Claim
from extraction.tiers.rules.relation_words import is_physical

_OF_MATERIALS = (SectionType.METHODS, SectionType.TABLE)  # these list constructs, and no effects


def in_context(result: Extraction) -> Extraction:
    return placed(result)


def placed(result: Extraction) -> Extraction:
    """Gives the evidence its section, figure, experiments and final claim."""
    if not result.evidence:
        return result
    layout = Layout(result.record, result.mentions)
    figures = Figures(layout)
    earlier_work, assays = EarlierWork(layout, figures), Assays(layout, figures)

    def place(evidence: Evidence) -> Evidence:
        finding, sentence = evidence.finding, evidence.sentence
        pair = Span(result.mentions[evidence.a].span.start, result.mentions[evidence.b].span.end)
        figure = figures.of(sentence, pair.start)
        section = layout.section_at(sentence.start).type
        has_features = is_physical(finding.type or "") and section not in _OF_MATERIALS
        feature = feature_in(layout, evidence) if has_features else None
        # "The mutant fails to bind" takes it for granted that the protein does.
        claim = Claim.ASSERTED if feature and finding.claim is Claim.NEGATED else finding.claim
        if claim is Claim.ASSERTED and earlier_work.is_reported(sentence, pair):
            claim, experiments = Claim.CITED, []
        else:
            experiments = assays.of(evidence, figure)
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

    return replace(result, evidence=list(map(place, result.evidence)))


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
