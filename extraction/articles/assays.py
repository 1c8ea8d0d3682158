"""Reads the experiments behind a piece of evidence from its sentence, paragraph and legend."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from extraction.articles.figures import Figure, Figures
from extraction.articles.layout import Layout
from extraction.articles.method_cues import (
    CONFOCAL,
    MICROSCOPY,
    Cue,
    assay_of,
    cues_in,
    methods_for,
)
from extraction.articles.setups import set_up
from extraction.experiments import Experiment
from extraction.readers.sections import SectionType
from extraction.results import Evidence
from extraction.text.citations import MARK
from extraction.text.spans import Span

_MOST, _SENTENCES_BACK = 3, 4
_LONGEST_PANEL = 2000  # more than that describes several experiments, or is a table's cells
_CONFIRMS = re.compile(
    r"\b(?:[Tt]h(?:is|e|ese|eir)) (?:\w+ )?(?:interactions?|associations?|binding)\b"
    r".{0,60}\b(?:confirmed|verified|validated|corroborated)"
    r"|\b(?:confirmed|verified|validated) th(?:is|e|ese) (?:\w+ )?(?:interaction|association)"
)
_IN_VITRO = re.compile(r"\b[Ii]n vitro\b")


class _Source(NamedTuple):
    cue: Cue
    described: Span  # the stretch that tells of this experiment
    figure: Figure | None


class Assays:
    def __init__(self, layout: Layout, figures: Figures) -> None:
        self._layout, self._figures = layout, figures
        self.cues = cache(partial(cues_in, layout.text))

    def of(self, evidence: Evidence, figure: Figure | None) -> list[Experiment]:
        if sources := self._sources(evidence, figure):
            return self._experiments(evidence, sources)
        return self._reaction_in_vitro(evidence, figure)

    def _sources(self, evidence: Evidence, figure: Figure | None) -> list[_Source]:
        """The nearest place that names a fitting method decides."""
        finding, text = evidence.finding, self._layout.text
        trigger = finding.trigger.of(text) if finding.trigger else ""
        fitting = methods_for(finding.type, trigger, evidence.sentence.of(text))
        names = [self._layout.mentions[number].span for number in (evidence.a, evidence.b)]
        places = (
            [one for one in sources if one.cue.method in fitting and one.cue.span not in names]
            for sources in (self._places(evidence, figure) if fitting else ())
        )
        return next(filter(None, places), [])

    def _places(self, evidence: Evidence, figure: Figure | None) -> Iterator[list[_Source]]:
        sentence = evidence.sentence
        section = self._layout.section_at(sentence.start)
        yield self._in_sentence(sentence, figure)
        if figure:
            yield from self._in_legend(evidence, figure)
        if section.label:
            return
        for following in self._layout.after(sentence, 1):
            if _CONFIRMS.search(self._layout.text, *following):
                yield self._in_sentence(following, None)
        is_report = section.type in (SectionType.RESULTS, SectionType.OTHER)
        for earlier in self._layout.before(sentence, _SENTENCES_BACK if is_report else 1):
            named = self._figures.named_in(earlier) if is_report else []
            if figure and named and not any(map(figure.overlaps, named)):
                return  # that was another experiment
            if sources := self._in_sentence(earlier, figure):
                is_own = is_report or not MARK.search(self._layout.text, *earlier)
                if is_own and self._is_about(evidence, earlier, least=0 if is_report else 1):
                    yield sources
                return

    def _in_sentence(self, sentence: Span, figure: Figure | None) -> list[_Source]:
        """In "by co-IP (Fig. 1A) and pull-down (Fig. 1B)", each method has its own figure."""
        cues = self.cues(sentence)
        is_shared = figure and len({cue.method for cue in cues}) == 1
        return [
            _Source(
                cue, sentence, figure if is_shared else self._figures.of(sentence, cue.span.start)
            )
            for cue in cues
        ]

    def _in_legend(self, evidence: Evidence, figure: Figure) -> Iterator[list[_Source]]:
        legend = self._figures.legend_of(figure)
        panels = [one for one in legend if one.span.end - one.span.start <= _LONGEST_PANEL]
        if figure.panels:
            cited = [one for one in panels if one.panels and one.overlaps(figure)]
            yield [_Source(cue, one.span, one) for one in cited for cue in self.cues(one.span)]
        # A title, or a figure cited as a whole, stands for those panels that name the pair.
        for_all = [
            _Source(cue, one.span, one if one.panels else figure)
            for one in panels
            if (not figure.panels or not one.panels) and self._is_about(evidence, one.span, least=2)
            for cue in self.cues(one.span)
        ]
        is_plain = not figure.panels or len({one.cue.method for one in for_all}) == 1
        yield for_all if is_plain else []

    def _is_about(self, evidence: Evidence, span: Span, least: int) -> bool:
        """Whether it names so many of the two, and no other protein unless it names both."""
        keys = {mention.protein.key for mention in self._layout.mentions_in(span)}
        own = [self._layout.mentions[number].protein.key for number in (evidence.a, evidence.b)]
        named = sum(key in keys for key in own)
        return named == len(own) or (named >= least and keys.issubset(own))

    def _experiments(self, evidence: Evidence, sources: list[_Source]) -> list[Experiment]:
        firsts = {one.cue.method: one for one in reversed(sources)}
        if CONFOCAL in firsts:
            firsts.pop(MICROSCOPY, None)
        experiments = []
        for cue, described, figure in sorted(firsts.values(), key=lambda one: one.cue.span)[:_MOST]:
            spans = [described, evidence.sentence]
            if figure:
                legend = self._figures.legend_of(figure)
                cited = [one.span for one in legend if one.panels and one.panels == figure.panels]
                spans += [span for span in cited if span.end - span.start <= _LONGEST_PANEL]
            experiment = set_up(self._layout, cue, (evidence.a, evidence.b), spans)
            experiments.append(experiment._replace(figure=str(figure or "")))
        return experiments

    def _reaction_in_vitro(self, evidence: Evidence, figure: Figure | None) -> list[Experiment]:
        """ "A phosphorylates B in vitro" reports a kinase assay without naming it."""
        method, trigger = assay_of(evidence.finding.type), evidence.finding.trigger
        found = method and trigger and _IN_VITRO.search(self._layout.text, *evidence.sentence)
        if not (found and trigger):
            return []
        sources = trigger, Span(*found.span())
        return [Experiment(method, host="in vitro", figure=str(figure or ""), sources=sources)]
