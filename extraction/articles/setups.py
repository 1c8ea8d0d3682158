"""How an experiment was set up: its bait, its host and the kind of antibody."""

import re
from collections.abc import Iterator

from extraction.articles.layout import Layout
from extraction.articles.method_cues import (
    AFFINITY,
    ANTI_BAIT,
    ANTI_TAG,
    CO_IP,
    CONFOCAL,
    MICROSCOPY,
    PULL_DOWN,
    TANDEM,
    TWO_HYBRID,
    Cue,
)
from extraction.experiments import Experiment
from extraction.methods import HOSTS, host
from extraction.text.spans import Span

_TAG = r"(?:FLAG|Flag|HA|[Mm]yc|V5|E?GFP|YFP|T7)"
_BY_TAG = re.compile(
    rf"(?:[Pp]recipitat\w+|IPs?) (?:[\w-]+ ){{0,3}}?(?:with|using|by) (?:an? |the )?"
    rf"(?:anti-|α-?)?{_TAG}(?= (?:M2|antibod|beads|agarose|resin|affinity|and)|[,.])"
    rf"|{_TAG} (?:immunoprecipitat|IP\b)|GFP-Trap"
)
_ENDOGENOUS = re.compile(r"[Ee]ndogenous")
_OVEREXPRESSED = re.compile(rf"transfect|tagged|expressing|[Ee]xogenous|[Ee]ctopic|\b{_TAG}\b")
_AS_BAIT = r"\)?(?: \w+)? (?:was used |served )?as (?:an? |the )?bait"
_CAPTURE = (
    r"(?:(?<!co)(?<!co-)(?<!Co)(?<!Co-)[Ii]mmunoprecipitation of (?:endogenous )?"
    r"|precipitat\w+ (?:with|using|by) (?:an? |the )?(?:anti-|α-|antibod\w+ (?:against|to) ))$",
    r" (?:immunoprecipitates\b(?! with)|IPs?\b|was immunoprecipitated(?! with| by| together))"
    f"|{_AS_BAIT}",
)
# What stands before the bait's name, and what after it.
_BAIT = {
    method: (re.compile(before), re.compile(after))
    for method, (before, after) in {
        CO_IP: _CAPTURE,
        AFFINITY: _CAPTURE,
        PULL_DOWN: (r"(?:GST[-:/ ]|GST-(?:tagged|fused) |[Ii]mmobili[sz]ed )$", f"-GST|{_AS_BAIT}"),
        TANDEM: (r"TAP-(?:tagged )?$", f"-TAP|{_AS_BAIT}"),
        TWO_HYBRID: (r"(?:LexA|D?BD|GBD)[-:]$", f"-D?BD|{_AS_BAIT}"),
    }.items()
}
_NAMES = "|".join(
    re.sub(r"[ -]|(?<=[A-Z])(?=\d)", "[ -]?", name)
    for one in HOSTS
    for name in (one.name, *one.synonyms)
    if one.taxon > 0 and (sum(map(str.isupper, name)) > 1 or any(map(str.isdigit, name)))
)
_CELL_LINE = re.compile(rf"(?=[A-Z2])\b(?:{_NAMES}|Jurkat|Vero|Cos-?[17]?)(?= cell)")
_YEAST = re.compile(r"(?i:yeast)(?= (?:two|2)[ -]hybrid)|Y2H|YTH|(?<=hybrid \w{5} in )yeast")
_IN_VITRO = re.compile(r"\b[Ii]n vitro\b(?![ -](?:trans|and in vivo|synth))")
_IN_VIVO = re.compile(r"[Ii]n vivo|in cells")
_NEEDS_PURE_PROTEINS = {"MI:0107", "MI:0969", "MI:0065", "MI:0114", "MI:0077", "MI:0826"}
_IN_CELLS = {CO_IP, TANDEM, MICROSCOPY, CONFOCAL, "MI:0809", "MI:0813", "MI:0012", "MI:0055"}
_NEARBY = 70


def set_up(layout: Layout, cue: Cue, pair: tuple[int, int], spans: list[Span]) -> Experiment:
    """`spans` are the stretches of text that describe the experiment."""
    text = layout.text
    baits = dict(_baits(layout, cue.method, pair, spans))
    hosts = dict(_hosts(text, cue, spans))
    method, antibody = _kind_of_co_ip(text, spans) if cue.method == CO_IP else (cue.method, [])
    # Where the text gives two, there were two experiments, and the curator has to tell them apart.
    baits, hosts = baits if len(baits) == 1 else {}, hosts if len(hosts) == 1 else {}
    return Experiment(
        method,
        bait=next(iter(baits), None),
        host=next(iter(hosts), ""),
        sources=(cue.span, *antibody, *baits.values(), *hosts.values()),
    )


def _found(pattern: re.Pattern[str], text: str, spans: list[Span]) -> list[Span]:
    return [Span(*found.span()) for span in spans for found in pattern.finditer(text, *span)]


def _kind_of_co_ip(text: str, spans: list[Span]) -> tuple[str, list[Span]]:
    tags, endogenous = _found(_BY_TAG, text, spans), _found(_ENDOGENOUS, text, spans)
    if tags:
        return ANTI_TAG, tags[:1]
    if endogenous and not _found(_OVEREXPRESSED, text, spans):
        return ANTI_BAIT, endogenous[:1]
    return CO_IP, []


def _baits(
    layout: Layout, method: str, pair: tuple[int, int], spans: list[Span]
) -> Iterator[tuple[int, Span]]:
    numbers = {layout.mentions[number].protein.key: number for number in pair}
    if method not in _BAIT or len(numbers) < 2:
        return
    before, after = _BAIT[method]
    for mention in (one for span in spans for one in layout.mentions_in(span)):
        if (number := numbers.get(mention.protein.key)) is not None:
            start, end = mention.span
            if found := before.search(layout.text, max(0, start - _NEARBY), start):
                yield number, Span(found.start(), end)
            elif found := after.match(layout.text, end):
                yield number, Span(start, found.end())


def _hosts(text: str, cue: Cue, spans: list[Span]) -> Iterator[tuple[str, Span]]:
    if cue.method in _NEEDS_PURE_PROTEINS:
        yield "in vitro", cue.span
    elif cue.method == TWO_HYBRID:
        yield from (("yeast", span) for span in _found(_YEAST, text, spans))
    elif cue.method in _IN_CELLS:
        lines = _found(_CELL_LINE, text, spans)
        yield from ((one.name, span) for span in lines if (one := host(span.of(text))))
    elif not _found(_IN_VIVO, text, spans):
        yield from (("in vitro", span) for span in _found(_IN_VITRO, text, spans))
